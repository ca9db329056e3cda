/** @import { Choice, Hotspot, Side } from "../routes" */
import { useState } from "preact/hooks";
import { call, useCall } from "../api.js";
import { ErrorNote, Notes, Progress, download } from "../components.js";
import { html } from "../html.js";
import { useWork } from "../state.js";
import { touches } from "./aim.js";
import { Analysis, shownOf, staleness } from "./analysis.js";
import { useEdits } from "./edits.js";
import { AllMoves } from "./moves.js";
import { Picker } from "./picker.js";
import { Stage } from "./stage.js";
import { Toolbar, toolAdvice, useTools } from "./tools.js";
import { opponent, sideNames, sides } from "./words.js";
import { about, changeBoard } from "./work.js";

/** @param {{ label: string, on?: boolean, set: (on: boolean) => void, name: string }} props */
const Switch = ({ label, on, set, name }) =>
  html`<label class="switch"><input type="checkbox" name=${name} checked=${!!on} onChange=${() => set(!on)} />${label}</label>`;

/** @param {{ body: import("../routes").Body<"draw"> }} props */
function Downloads({ body }) {
  const [error, setError] = useState(undefined);
  /** @type {(format: string, name: string) => Promise<void>} */
  const save = (format, name) => {
    setError(undefined);
    return call("draw", { ...body, format }).then(({ file }) => download(name, file ?? ""), setError);
  };
  return html`<div class="row">
    <button type="button" class="small quiet" aria-label="Download SVG" onClick=${() => save("svg", "position.svg")}>↓ SVG</button>
    <button type="button" class="small quiet" aria-label="Download TikZ" onClick=${() => save("tikz", "position.tex")}>↓ TikZ</button>
    <${ErrorNote} error=${error} />
  </div>`;
}

/** @param {{ position: string, impartial?: boolean, ready: boolean }} props */
function Invitation({ position, impartial, ready }) {
  /** @param {Event & { currentTarget: HTMLFormElement }} event */
  const start = (event) => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const side = /** @type {Side} */ (form.get("side") ?? "left");
    changeBoard({ game: { from: position, side, first: form.get("first") === "me" ? side : opponent(side), moves: [] } });
  };
  return html`<form class="row" onSubmit=${start}>
    <button type="submit" class="primary" disabled=${!ready}>Play from here</button>
    ${!impartial &&
    html`<select name="side" aria-label="Your side">${sides.map((side) => html`<option value=${side}>as ${sideNames[side]}</option>`)}</select>`}
    <select name="first" aria-label="Who starts">
      <option value="me">I start</option>
      <option value="computer">Computer starts</option>
    </select>
  </form>`;
}

export function Editor() {
  const [{ board }] = useWork();
  const { position, misere } = board;
  const edits = useEdits();
  const [marked, setMarked] = useState(false);
  const [pointed, point] = useState(/** @type {Choice | undefined} */ (undefined));

  // The plain picture needs no solving, so it never waits for the marks.
  const plainBody = { ...about(position), as: "position", unmarked: true };
  const markedBody = { ...about(position), as: "position", misere };
  const plain = useCall("draw", plainBody);
  const marks = useCall("draw", marked ? markedBody : null);
  const surveyed = useCall("survey", plain.error?.kind === "input" ? null : { ...about(position), misere });

  const drawing = marks.result ?? plain.result ?? (plain.error ? undefined : plain.previous);
  const kit = useTools(drawing?.tools ?? [], edits.apply);
  const { survey, stale } = shownOf(surveyed);
  const lit = plain.result && !stale ? pointed : undefined;

  /** @param {KeyboardEvent} event */
  const shortcut = (event) => {
    if (event.key === "Escape") kit.drop();
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
    event.preventDefault();
    (event.shiftKey ? edits.redo : edits.undo)();
  };
  /** @param {string} position */
  const replace = (position) => (kit.drop(), edits.replace(position));

  return html`<${Picker} position=${position} onChange=${replace} />
    <div class="board-columns">
      <section class="card table-top" aria-label="Position" onKeyDown=${shortcut}>
        <${Toolbar} kit=${kit} />
        ${drawing
          ? html`<${Stage}
              drawing=${drawing}
              label=${position}
              wholeHeaps
              current=${!plain.busy && !edits.busy}
              look=${(/** @type {Hotspot} */ spot) => (touches(lit, spot) ? "lit" : kit.look(spot))}
              onPick=${kit.pick}
            />`
          : html`<div class="stage"><${ErrorNote} error=${plain.error} retry=${plain.retry} /></div>`}
        <div class="advice">
          ${edits.error ? html`<${ErrorNote} error=${edits.error} />` : drawing && html`<p class="note" role="status">${toolAdvice(kit)}</p>`}
          ${plain.progress && plain.busy && html`<${Progress} progress=${plain.progress} cancel=${plain.cancel} label="Drawing" />`}
          ${marks.progress && marks.busy && html`<${Progress} progress=${marks.progress} cancel=${marks.cancel} label="Marking" />`}
          ${plain.result && html`<${ErrorNote} error=${marks.error} retry=${marks.retry} />`}
          <${Notes} notes=${drawing?.notes} />
        </div>
        <div class="row spread">
          <div class="row switches">
            <${Switch} name="marked" label="Mark winning moves" on=${marked} set=${setMarked} />
            <${Switch} name="misere" label="Misère: the last move loses" on=${misere} set=${(/** @type {boolean} */ on) => changeBoard({ misere: on || undefined })} />
          </div>
          <div class="row">
            <button type="button" class="small" aria-disabled=${!edits.canUndo} onClick=${edits.undo}>Undo</button>
            <button type="button" class="small" aria-disabled=${!edits.canRedo} onClick=${edits.redo}>Redo</button>
          </div>
        </div>
        <div class="table-foot row spread">
          <${Invitation} position=${position} impartial=${survey?.impartial} ready=${!plain.error} />
          <${Downloads} body=${marked ? markedBody : plainBody} />
        </div>
      </section>
      <div class="stack">
        <${Analysis} call=${surveyed} misere=${misere} />
        ${survey &&
        html`<section class="card moves" ...${staleness(stale)}>
          <div class="row spread">
            <h2 class="eyebrow">Moves, and where they lead</h2>
            <span class="note">Point to see one, click to make it</span>
          </div>
          <${AllMoves} survey=${survey} onPoint=${point} onChoose=${(/** @type {Choice} */ choice) => replace(choice.to)} />
        </section>`}
      </div>
    </div>`;
}
