/** @import { Work } from "../state.js" */
/** @import { Exhibit } from "./exhibits.js" */
import { defaultBoard, gameOn } from "../board/stored.js";
import { starters } from "../lab/starters.js";
import { exhibits } from "./exhibits.js";

/**
 * The parts of the work that a card's button replaces. The worksheet is only ever added to.
 * @param {Exhibit} exhibit
 * @param {"play" | "explore"} action
 * @param {Work} work
 * @returns {Partial<Work>}
 */
export function opening({ position = "", lab, lines }, action, { sheet }) {
  if (lines) {
    const kept = sheet.cells.filter((cell) => cell.trim());
    return { view: "sheet", sheet: { cells: [...kept, ...lines.filter((line) => !kept.includes(line))] } };
  }
  if (action === "explore") return lab ? { view: "lab", lab } : { view: "board", board: { position } };
  const rules = lab && position.startsWith(`${lab.name}(`) ? { lab } : {};
  return { view: "board", board: { position, game: { from: position, side: "left", first: "left", moves: [] } }, ...rules };
}

/**
 * What the user has made and a change would replace, in words.
 * @param {Partial<Work>} change
 * @param {Work} work
 */
export function losses(change, { board, lab }) {
  const lost = [];
  if (change.board && gameOn(board)?.moves.length) lost.push("your game on the board");
  else if (change.board && ![defaultBoard, ...exhibits].some(({ position }) => position === board.position)) {
    lost.push("your position on the board");
  }
  const fields = /** @type {(keyof Work["lab"])[]} */ (Object.keys(lab));
  const stock = starters.map((starter) => starter.lab);
  if (change.lab && !stock.some((other) => fields.every((field) => other[field] === lab[field]))) {
    lost.push("your work in the rules lab");
  }
  return lost;
}
