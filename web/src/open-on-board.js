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
