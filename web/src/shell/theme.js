import { useState } from "preact/hooks";
import { html } from "../html.js";
import { unlessRefused } from "../keep/store.js";

const key = "upstar.theme";
const root = document.documentElement;

const themes = [
  { name: "auto", icon: "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14v14m0-11h5m-5 3h7m-7 3h6m-6 3h4" },
  { name: "light", icon: "M10 7a3 3 0 1 0 0 6 3 3 0 0 0 0-6m0-5v2m0 12v2m-8-8h2m12 0h2M4.3 4.3l1.5 1.5m8.4 8.4 1.5 1.5m0-11.4-1.5 1.5m-8.4 8.4-1.5 1.5" },
  { name: "dark", icon: "M17 12A7.3 7.3 0 1 1 8 3a6.5 6.5 0 0 0 9 9z" },
];

export function restoreTheme() {
  root.dataset.theme = unlessRefused(() => localStorage.getItem(key)) ?? "auto";
}

export function ThemeSwitch() {
  const [index, setIndex] = useState(Math.max(0, themes.findIndex(({ name }) => name === root.dataset.theme)));
  const next = (index + 1) % themes.length;
  const turn = () => {
    root.dataset.theme = themes[next].name;
    unlessRefused(() => localStorage.setItem(key, themes[next].name));
    setIndex(next);
  };
  const label = `Theme: ${themes[index].name}. Switch to ${themes[next].name}`;
  return html`<button type="button" class="quiet theme" aria-label=${label} title=${label} onClick=${turn}>
    <svg viewBox="0 0 20 20" aria-hidden="true"><path d=${themes[index].icon} /></svg>
  </button>`;
}
