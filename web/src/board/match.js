/** @import { Choice } from "../routes" */
/** @import { Game } from "./stored.js" */
import { useEffect } from "preact/hooks";
import { useCall } from "../api.js";
import { opponent } from "./words.js";
import { changeBoard, contextOf } from "./work.js";

// Time to see one's own move before the answer to it, in milliseconds.
const replyPause = 550;

/**
 * The side that makes a move, counted from 0.
 * @param {Game} game
 * @param {number} turn
 */
export const moverAt = ({ first }, turn) => (turn % 2 === 0 ? first : opponent(first));

/**
 * Runs a game against the computer. All of its state is in `game`, so a reload carries on from any point.
 * @param {Game} game
 * @param {boolean | undefined} misere
 */
export function useMatch(game, misere) {
  const positions = [game.from, ...game.moves.map(({ to }) => to)];
  const turn = game.moves.length;
  const mover = moverAt(game, turn);
  const mine = mover === game.side;
  const context = contextOf(game.from);
  const here = { expression: positions[turn], ...context };

  const picture = useCall("draw", { ...here, as: "position", unmarked: true, trail: positions.slice(0, -1) });
  const surveyed = useCall("survey", mine ? { ...here, misere } : null);
  const reply = useCall("reply", mine ? null : { ...here, side: mover, misere });

  const survey = surveyed.result ?? surveyed.partial;
  const choices = survey ? (survey.moves[mover] ?? []) : [];
  const over = mine ? !!survey && choices.length === 0 && !survey.truncated : !!reply.result && !reply.result.choice;
  const review = useCall("review", over ? { positions, first: game.first, side: game.side, misere, ...context } : null);

  /** @param {Choice} choice */
  const play = ({ move, to }) => changeBoard({ game: { ...game, moves: [...game.moves, { move, to }] } });
  const answer = picture.busy ? undefined : reply.result?.choice;
  useEffect(() => {
    if (!answer) return;
    const timer = setTimeout(play, replyPause, answer);
    return () => clearTimeout(timer);
  }, [answer, game]);

  return {
    here,
    mine,
    over,
    won: over && mine === !!misere,
    choices,
    picture,
    surveyed,
    survey,
    reply,
    review,
    play,
    /** The user's latest move, or a negative number. */
    lastOwnTurn: turn - (mine ? 2 : 1),
    /** @param {number} turn */
    rewind: (turn) => changeBoard({ game: { ...game, moves: game.moves.slice(0, turn) } }),
  };
}
