/** @import { CallError } from "../api.js" */
import { useEffect, useRef, useState } from "preact/hooks";
import { call } from "../api.js";
import { currentWork } from "../state.js";
import { about, changeBoard } from "./work.js";

const longestHistory = 200;

// Kept outside the editor, so that it outlives a game or a visit to another view.
const history = { positions: /** @type {string[]} */ ([]), at: -1 };

/** @param {string} position */
function remember(position) {
  if (history.positions[history.at] === position) return;
  history.positions = [...history.positions.slice(0, history.at + 1), position].slice(-longestHistory);
  history.at = history.positions.length - 1;
}

/** @param {string} position */
function show(position) {
  remember(position);
  changeBoard({ position, game: undefined });
}

/** Changes to the position. Each waits for the one before it and builds on its result, so no quick click is lost. */
export function useEdits() {
  const [error, setError] = useState(/** @type {CallError | undefined} */ (undefined));
  const [waiting, setWaiting] = useState(0);
  const queue = useRef({ last: Promise.resolve(), controller: new AbortController() });
  remember(currentWork().board.position);

  const cancel = () => {
    queue.current.controller.abort();
    queue.current.controller = new AbortController();
    setError(undefined);
  };
  useEffect(() => () => queue.current.controller.abort(), []);

  /** @param {(signal: AbortSignal) => Promise<void> | void} job */
  const enqueue = (job) => {
    const { signal } = queue.current.controller;
    setError(undefined);
    setWaiting((count) => count + 1);
    queue.current.last = queue.current.last
      .then(() => (signal.aborted ? undefined : job(signal)))
      .catch((fault) => void (signal.aborted || setError(fault)))
      .finally(() => setWaiting((count) => count - 1));
  };

  /** @param {number} steps */
  const travel = (steps) =>
    enqueue(() => {
      if (history.positions[history.at + steps] === undefined) return;
      history.at += steps;
      show(history.positions[history.at]);
    });

  return {
    error,
    cancel,
    busy: waiting > 0,
    canUndo: history.at > 0,
    canRedo: history.at < history.positions.length - 1,
    undo: () => travel(-1),
    redo: () => travel(1),
    /** @param {string} position */
    replace(position) {
      cancel();
      show(position);
    },
    /** @param {{ term: number, tool: string, spots: number[] }} edit */
    apply: (edit) =>
      enqueue(async (signal) => {
        const before = currentWork().board.position;
        const { expression } = await call("edit", { ...about(before), ...edit }, { signal });
        if (currentWork().board.position === before) show(expression);
      }),
  };
}
