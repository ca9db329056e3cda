import { html } from "../html.js";

export function GalleryView() {
  return html`<h1>Every game has a value</h1>`;
}
