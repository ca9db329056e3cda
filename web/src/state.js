import { useLayoutEffect, useState } from "preact/hooks";
import { namesIn } from "./names.js";

/**
 * Everything that is saved and shared. All of it is plain JSON.
 * @typedef {object} Work
 * @property {"gallery" | "sheet" | "board" | "lab"} view
 * @property {{ cells: string[] }} sheet
 * @property {ReturnType<typeof import("./board/index.js").readBoard>} board
 * @property {Lab} lab
 *
 * @typedef {object} Lab
 * @property {string} name What expressions call the ruleset.
 * @property {string} source
 * @property {string} expression Such as "game(n)".
 * @property {string} ranges Such as "a=0..20 b=0..20".
 * @property {string} at Such as "n=1e18", or "".
 */

/** @type {Work} */
let current;

/** @type {Set<(work: Work) => void>} */
const watchers = new Set();

export const currentWork = () => current;

/**
 * Replaces whole parts of the work, as in `update({ view: "board", board })`.
 * @param {Partial<Work> | ((work: Work) => Partial<Work>)} change
 */
export function update(change) {
  current = { ...current, ...(typeof change === "function" ? change(current) : change) };
  for (const watcher of watchers) watcher(current);
}

/** @param {(work: Work) => void} watcher */
export function watchWork(watcher) {
  watchers.add(watcher);
  return () => void watchers.delete(watcher);
}

/** @returns {[Work, typeof update]} */
export function useWork() {
  const [, redraw] = useState(current);
  useLayoutEffect(() => watchWork(redraw), []);
  return [current, update];
}

/**
 * The "rules" of a request: the lab's ruleset if one of the lines names it, so that a half-written one harms nothing else.
 * @param {Lab} lab
 * @param {string[]} lines
 * @returns {import("./routes").Rules[]}
 */
export function rulesFor({ name, source }, lines) {
  const named = lines.some((line) => namesIn(line).includes(name.toLowerCase()));
  return named ? [{ name, source }] : [];
}
