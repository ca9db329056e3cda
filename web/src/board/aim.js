// Finds the moves that a player means by clicking on spots.
/** @import { Choice, Hotspot } from "../routes" */

/**
 * How many stones a move takes from a heap, or 0.
 * @param {Choice} choice
 * @param {number} spot
 */
const takenFrom = (choice, spot) => Number(choice.taken?.[choice.spots.indexOf(spot)] ?? 0);

/**
 * Whether a move touches a spot. Of a heap, it touches the stones that it takes.
 * @param {Choice | undefined} choice
 * @param {Hotspot} hotspot
 */
export function touches(choice, { term, spot, count }) {
  if (choice?.term !== term || !choice.spots.includes(spot)) return false;
  const taken = takenFrom(choice, spot);
  return taken === 0 || count <= taken;
}

/**
 * Whether two moves differ only in the order of their spots, as a queen's landing and her arrow can.
 * @param {Choice[]} choices
 */
function orderMatters(choices) {
  const orders = new Set(choices.map(({ spots }) => spots.join()));
  return new Set(choices.map(({ spots }) => spots.toSorted().join())).size < orders.size;
}

/**
 * Returns a function that gives the moves which agree with some clicks, all in one term.
 * @param {Choice[]} choices
 */
export function aimer(choices) {
  const terms = [...new Set(choices.map(({ term }) => term))];
  const ordered = new Set(terms.filter((term) => orderMatters(choices.filter((choice) => choice.term === term))));
  /** @param {Hotspot[]} clicks */
  return (clicks) =>
    choices.filter((choice) =>
      clicks.every(({ term, spot, count }, i) => {
        if (choice.term !== term) return false;
        const there = ordered.has(term)
          ? choice.spots[i] === spot
          : choice.spots.includes(spot) && clicks.findIndex((click) => click.spot === spot) === i;
        return there && (count === 0 || !choice.taken || takenFrom(choice, spot) === count);
      }),
    );
}
