import "katex/dist/katex.min.css";
import "./styles/tokens.css";
import "./styles/base.css";
import { render } from "preact";
import { BoardView, defaultBoard } from "./board/index.js";
import { GalleryView } from "./gallery/index.js";
import { html } from "./html.js";
import { update, useWork } from "./state.js";

function App() {
  const [work] = useWork();
  return html`<main style="padding:1.5rem"><${work.view === "board" ? BoardView : GalleryView} /></main>`;
}

update({ view: "gallery", sheet: { cells: [] }, board: defaultBoard, lab: { name: "game", source: "", expression: "", ranges: "", at: "" } });
render(html`<${App} />`, /** @type {HTMLElement} */ (document.getElementById("app")));
