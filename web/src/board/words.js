/** @import { Side } from "../routes" */
import { html } from "../html.js";

/** @type {Side[]} */
export const sides = ["left", "right"];

export const sideNames = { left: "Left", right: "Right" };

/**
 * @param {Side} side
 * @returns {Side}
 */
export const opponent = (side) => (side === "left" ? "right" : "left");

/** @type {Record<string, [headline: string, detail: string]>} */
export const outcomeWords = {
  L: ["Left wins", "whoever moves first"],
  R: ["Right wins", "whoever moves first"],
  N: ["The first player wins", "whoever moves can force a win"],
  P: ["The second player wins", "whoever moves loses to best play"],
  D: ["A draw", "best play can go on for ever"],
};

/**
 * A side's emblem, which has a letter and a shape as well as a colour.
 * @param {{ side: Side }} props
 */
export const Emblem = ({ side }) => html`<span class="emblem ${side}" aria-hidden="true">${sideNames[side][0]}</span>`;

/** @param {string} words */
export const sentence = (words) => words.charAt(0).toUpperCase() + words.slice(1);
