import { html } from "../html.js";
import { useWork } from "../state.js";

export { defaultBoard, readBoard } from "./stored.js";

export function BoardView() {
  const [work] = useWork();
  return html`<code>${work.board.position}</code>`;
}
