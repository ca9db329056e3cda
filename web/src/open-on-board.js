import { readBoard } from "./board/index.js";
import { update } from "./state.js";

/** @param {string} line */
const withoutComment = (line) => line.replace(/("[^"]*"|'[^']*'|“[^”]*”)|#.*/g, "$1").replace(/[\s;]+$/, "");

/**
 * Puts a position on the board, in one line with the definitions that it needs.
 * @param {{ expression: string, definitions?: string[] }} question
 */
export function openOnBoard({ expression, definitions = [] }) {
  const position = [...definitions, expression].map(withoutComment).join("; ");
  update({ view: "board", board: readBoard({ position }) });
}

/**
 * Starts a game in which the user moves first, as Left.
 * @param {string} position
 */
export function playOnBoard(position) {
  update({ view: "board", board: { position, game: { from: position, side: "left", first: "left", moves: [] } } });
}
