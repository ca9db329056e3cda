import "./sheet.css";
import { useState } from "preact/hooks";
import { useCall } from "../api.js";
import { ErrorNote } from "../components.js";
import { html } from "../html.js";
import { mostCells } from "../keep/work.js";
import { currentWork, rulesFor, useWork } from "../state.js";
import { Cell } from "./cell.js";
import { definitionsFor, ownTopics } from "./language.js";
import { Reference } from "./reference.js";

const suggestions = ["{0|*} + *", "domineering(3,4)", "outcome(nim(3,4,5))", "temperature({4|-2})", "{^|v}", "^ > *"];

let cellsMade = 0;

/**
 * What the page knows of a cell beyond its saved text: its identity, and the text as last run.
 * @param {string} text
 */
const newRun = (text) => ({ id: ++cellsMade, text });

export function SheetView() {
  const [{ sheet, lab }, update] = useWork();
  const [runs] = useState(() => sheet.cells.map(newRun));
  const [focus, setFocus] = useState(/** @type {{ id: number } | null} */ (null));
  const [removed, setRemoved] = useState(/** @type {{ index: number, text: string } | null} */ (null));
  const catalogue = useCall("topics", {});
  const topics = catalogue.result?.topics ?? [];

  const cells = () => currentWork().sheet.cells;
  /** @param {number} index */
  const goTo = (index) => runs[index] && setFocus({ id: runs[index].id });
  /** @type {(index: number, count: number, ...texts: string[]) => void} */
  const splice = (index, count, ...texts) => {
    if (runs.length - count + texts.length > mostCells) return;
    runs.splice(index, count, ...texts.map(newRun));
    update({ sheet: { cells: cells().toSpliced(index, count, ...texts) } });
  };
  /** @type {(index: number, blankAfter?: boolean) => void} */
  const run = (index, blankAfter) => {
    runs[index].text = cells()[index];
    if (blankAfter || (index === runs.length - 1 && runs[index].text.trim())) splice(index + 1, 0, "");
    goTo(Math.min(index + 1, runs.length - 1));
  };
  /** @param {number} index */
  const remove = (index) => {
    if (cells()[index]) setRemoved({ index, text: cells()[index] });
    splice(index, 1, ...(runs.length === 1 ? [""] : []));
    goTo(Math.max(index - 1, 0));
  };
  /** @param {{ index: number, text: string }} cell */
  const restore = ({ index, text }) => {
    splice(index, 0, text);
    setRemoved(null);
    goTo(index);
  };
  /** @param {string} line */
  const append = (line) => {
    if (cells().at(-1)) splice(runs.length, 0, line, "");
    else splice(runs.length - 1, 0, line);
    goTo(runs.length - 1);
  };

  const rows = runs.map(({ id, text: expression }, index) => {
    const earlier = runs.slice(0, index).map(({ text }) => text);
    const definitions = definitionsFor(expression, earlier);
    const labTopic = { name: lab.name, usage: `${lab.name}(…)`, summary: "Your game in the rules lab." };
    return html`<${Cell}
      key=${id}
      number=${index + 1}
      text=${sheet.cells[index]}
      question=${{ expression, definitions, rules: rulesFor(lab, [expression, ...definitions]) }}
      focus=${focus?.id === id && focus}
      topics=${() => [...ownTopics(earlier), labTopic, ...topics]}
      onInput=${(/** @type {string} */ text) => update({ sheet: { cells: cells().with(index, text) } })}
      onRun=${() => run(index)}
      onInsert=${() => run(index, true)}
      onRemove=${() => remove(index)}
      onLeave=${(/** @type {number} */ step) => goTo(index + step)}
    />`;
  });

  return html`
    <div class="view-heading">
      <h1>Worksheet</h1>
      <p>Exact values, line by line. Name one with <code>G = {2|-1}</code> and use it below.</p>
    </div>
    <div class="sheet">
      <div class="stack">
        <ol class="cells">${rows}</ol>
        ${removed &&
        html`<p class="row note" role="status">
          Deleted cell ${removed.index + 1}.<button type="button" class="small" onClick=${() => restore(removed)}>Undo</button>
        </p>`}
        ${runs.length === mostCells && html`<p class="note">A worksheet holds ${mostCells} cells. Start another under Saved.</p>`}
        <div class="row">
          <span class="note">Try</span>
          ${suggestions.map((line) => html`<button type="button" class="example" onClick=${() => append(line)}>${line}</button>`)}
        </div>
        <p class="note"><kbd>Enter</kbd> runs a cell. <kbd>Shift</kbd> <kbd>Enter</kbd> adds one below. <kbd>Tab</kbd> completes a name.</p>
        <${ErrorNote} error=${catalogue.error} retry=${catalogue.retry} />
      </div>
      <${Reference} topics=${topics} onTry=${append} />
    </div>
  `;
}
