/** @import { Topic } from "../routes" */
/** @import { Question } from "./panels.js" */
import { bracketMatching } from "@codemirror/language";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { useRef, useState } from "preact/hooks";
import { useCall } from "../api.js";
import { CopyButton, ErrorNote, Notes, Progress, Value } from "../components.js";
import { Editor } from "../editor/editor.js";
import { html } from "../html.js";
import { openOnBoard } from "../open-on-board.js";
import { completion } from "./language.js";
import { Explanation, Picture } from "./panels.js";

/**
 * @typedef {object} CellProps
 * @property {number} number
 * @property {string} text As typed so far.
 * @property {Question} question As last run.
 * @property {unknown} focus
 * @property {() => Pick<Topic, "name" | "usage" | "summary">[]} topics
 * @property {(text: string) => void} onInput
 * @property {() => void} onRun
 * @property {() => void} onInsert
 * @property {() => void} onRemove
 * @property {(step: number) => void} onLeave
 */

/** @param {{ current: CellProps }} props */
function cellExtensions(props) {
  /**
   * @param {string} key
   * @param {() => void} action
   * @param {(view: EditorView) => boolean} [applies]
   */
  const bind = (key, action, applies = () => true) => ({
    key,
    run: (/** @type {EditorView} */ view) => applies(view) && (action(), true),
  });
  /** @param {boolean} forward */
  const onLastRow = (forward) => (/** @type {EditorView} */ view) => {
    const here = view.state.selection.main;
    return view.moveToLineBoundary(here, forward).head === (forward ? view.state.doc.length : 0);
  };
  return [
    completion(() => props.current.topics()),
    keymap.of([
      bind("Enter", () => props.current.onRun()),
      bind("Shift-Enter", () => props.current.onInsert()),
      bind("Backspace", () => props.current.onRemove(), (view) => view.state.doc.length === 0),
      bind("ArrowUp", () => props.current.onLeave(-1), onLastRow(false)),
      bind("ArrowDown", () => props.current.onLeave(1), onLastRow(true)),
    ]),
    bracketMatching(),
    placeholder("Type an expression"),
    EditorView.lineWrapping,
  ];
}

const pictures = { tree: "Tree", thermograph: "Thermograph" };

/** @param {{ question: Question, result: import("../routes").Evaluation }} props */
function Answer({ question, result: { text, tex, is_game: isGame, notes } }) {
  const [panel, setPanel] = useState("");
  if (text === "") return html`<p class="note">Defined.</p>`;
  /** @param {[string, string]} choice */
  const toggle = ([name, label]) =>
    html`<button type="button" class="small quiet" aria-pressed=${panel === name} onClick=${() => setPanel(panel === name ? "" : name)}>
      ${label}
    </button>`;
  const picture = isGame && Object.entries(pictures).find(([name]) => name === panel);
  return html`
    <div class="cell-answer">
      <output><${Value} tex=${tex} text=${text} /></output>
      <div class="cell-actions">
        ${toggle(["explain", "Explain"])} ${isGame && Object.entries(pictures).map(toggle)}
        ${isGame && html`<button type="button" class="small quiet" onClick=${() => openOnBoard(question)}>Open on board</button>`}
        <${CopyButton} text=${text} />
      </div>
    </div>
    <${Notes} notes=${notes} />
    ${panel === "explain" && html`<${Explanation} question=${question} />`}
    ${picture && html`<${Picture} question=${question} as=${picture[0]} label=${picture[1]} />`}
  `;
}

/** @param {CellProps} props */
export function Cell(props) {
  const { number, text, question, focus, onInput, onRun, onRemove } = props;
  const latest = useRef(props);
  latest.current = props;
  const blank = /^\s*(#.*)?$/.test(question.expression);
  const { result, error, busy, progress, cancel, retry } = useCall("eval", blank ? null : question);
  const edited = text !== question.expression;
  const fault = !edited && error?.end !== undefined ? { start: error.start ?? 0, end: error.end } : undefined;

  return html`<li class="cell">
    <div class="cell-input">
      <span class="cell-number" aria-hidden="true">${number}</span>
      <${Editor}
        text=${text}
        label=${`Cell ${number}`}
        fault=${fault}
        focus=${focus}
        onInput=${onInput}
        extensions=${() => cellExtensions(latest)}
      />
      ${edited && html`<button type="button" class="small primary" onClick=${onRun}>Run</button>`}
      ${text && html`<button type="button" class="small quiet" aria-label=${`Delete cell ${number}`} onClick=${onRemove}>×</button>`}
    </div>
    ${!blank &&
    html`<div class="cell-output ${edited ? "stale" : ""}">
      ${busy && html`<${Progress} progress=${progress} cancel=${cancel} />`}
      <${ErrorNote} error=${error} retry=${retry} />
      ${result && html`<${Answer} question=${question} result=${result} />`}
    </div>`}
  </li>`;
}
