import "./shell.css";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { BoardView } from "../board/index.js";
import { ErrorNote } from "../components.js";
import { GalleryView } from "../gallery/index.js";
import { html } from "../html.js";
import { desk, openSaved, tell } from "../keep/desk.js";
import { unsaved } from "../keep/store.js";
import { LabView } from "../lab/index.js";
import { SheetView } from "../sheet/index.js";
import { useWork } from "../state.js";
import { SavedDialog, ShareDialog } from "./dialogs.js";
import { ThemeSwitch } from "./theme.js";

const views = {
  gallery: { title: "Gallery", View: GalleryView },
  sheet: { title: "Worksheet", View: SheetView },
  board: { title: "Board", View: BoardView },
  lab: { title: "Rules lab", View: LabView },
};

function Notices() {
  const { text, back } = desk.notice ?? {};
  return html`
    ${text &&
    html`<div class="notice" role="alert">
      <span>${text}</span>
      ${back && html`<button type="button" class="small" onClick=${() => openSaved(back)}>Back to my work</button>`}
      <button type="button" class="small quiet" onClick=${() => tell()}>Dismiss</button>
    </div>`}
    ${unsaved.size > 0 &&
    html`<div class="notice" role="alert">
      Work is not being saved: the browser's storage is full or switched off. Delete something under Saved, or keep a link from Share.
    </div>`}
  `;
}

/**
 * Keeps a fault in one view from taking the tabs, Saved and Share with it.
 * @param {{ children: unknown }} props
 */
function Contained({ children }) {
  const [error, reset] = useErrorBoundary((thrown) => console.error(thrown));
  if (!error) return children;
  return html`<${ErrorNote} error=${{ kind: "internal", message: `This view failed: ${error}` }} retry=${reset} />`;
}

export function App() {
  const [work, update] = useWork();
  const [dialog, setDialog] = useState("");
  const { title, View } = views[work.view];
  useEffect(() => {
    document.title = `${title} · upstar`;
    scrollTo(0, 0);
  }, [title]);

  const tabs = /** @type {(keyof typeof views)[]} */ (Object.keys(views)).map(
    (view) =>
      html`<button type="button" aria-current=${view === work.view ? "page" : undefined} onClick=${() => update({ view })}>
        ${views[view].title}
      </button>`,
  );
  return html`
    <header class="masthead">
      <span class="brand"><img src="icon.svg" alt="" />upstar</span>
      <nav aria-label="Views">${tabs}</nav>
      <div class="masthead-actions">
        <${ThemeSwitch} />
        <button type="button" class="quiet" onClick=${() => setDialog("saved")}>Saved</button>
        <button type="button" onClick=${() => setDialog("share")}>Share</button>
      </div>
    </header>
    <${Notices} />
    <main aria-label=${title}><${Contained} key=${`${desk.sitting} ${work.view}`}><${View} /><//></main>
    ${dialog === "share" && html`<${ShareDialog} onClose=${() => setDialog("")} />`}
    ${dialog === "saved" && html`<${SavedDialog} onClose=${() => setDialog("")} />`}
  `;
}
