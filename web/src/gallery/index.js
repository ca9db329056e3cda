/** @import { Work } from "../state.js" */
/** @import { Exhibit } from "./exhibits.js" */
import "./gallery.css";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { html } from "../html.js";
import { currentWork, update } from "../state.js";
import { exhibits } from "./exhibits.js";
import { losses, opening } from "./opening.js";
import { Picture } from "./pictures.js";

/** @typedef {{ title: string, change: Partial<Work>, lost: string[] }} Offer */

/** @param {{ offer: Offer, onClose: () => void }} props */
function Confirmation({ offer: { title, change, lost }, onClose }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return html`<dialog class="card replacing" ref=${dialog} onClose=${onClose} aria-labelledby="replacing-title">
    <form method="dialog" class="stack">
      <h2 id="replacing-title">Open “${title}”?</h2>
      <p>It will replace ${lost.join(" and ")}.</p>
      <div class="row">
        <button>Keep my work</button>
        <button class="primary" onClick=${() => update(change)}>Replace it</button>
      </div>
    </form>
  </dialog>`;
}

/** @param {{ exhibit: Exhibit, open: (exhibit: Exhibit, action: "play" | "explore") => void }} props */
function Card({ exhibit, open }) {
  const { id, title, kind, rule, question, position, shows } = exhibit;
  return html`<article class="card exhibit" data-exhibit=${id}>
    <div class="exhibit-picture ${shows}"><${Picture} exhibit=${exhibit} /></div>
    <hgroup><p class="eyebrow">${kind}</p><h2>${title}</h2></hgroup>
    <p class="muted">${rule}</p>
    <p class="question">${question}</p>
    <div class="row actions">
      ${position && html`<button type="button" class="primary" aria-label="Play ${title}" onClick=${() => open(exhibit, "play")}>Play</button>`}
      <button type="button" aria-label="Explore ${title}" onClick=${() => open(exhibit, "explore")}>Explore</button>
    </div>
  </article>`;
}

export function GalleryView() {
  const [offer, setOffer] = useState(/** @type {Offer | undefined} */ (undefined));
  /** @type {(exhibit: Exhibit, action: "play" | "explore") => void} */
  const open = (exhibit, action) => {
    const change = opening(exhibit, action, currentWork());
    const lost = losses(change, currentWork());
    if (lost.length) setOffer({ title: exhibit.title, change, lost });
    else update(change);
  };
  return html`<div class="gallery">
    <header class="welcome">
      <h1>Who wins, and why?</h1>
      <p class="muted">
        Two players take turns, nothing is hidden, and whoever cannot move loses. <b>Play</b> a game against an opponent
        that makes no mistakes, or <b>explore</b> it and watch its exact value change.
      </p>
    </header>
    <div class="exhibits">${exhibits.map((exhibit) => html`<${Card} key=${exhibit.id} exhibit=${exhibit} open=${open} />`)}</div>
    ${offer && html`<${Confirmation} offer=${offer} onClose=${() => setOffer(undefined)} />`}
  </div>`;
}
