/** @import { Choice, Hotspot } from "../routes" */
/** @import { Game } from "./stored.js" */
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useCall } from "../api.js";
import { ErrorNote, Progress } from "../components.js";
import { html } from "../html.js";
import { useWork } from "../state.js";
import { aimer, touches } from "./aim.js";
import { Analysis } from "./analysis.js";
import { useMatch } from "./match.js";
import { MoveList, Truncation } from "./moves.js";
import { RuleLines, useRulesets } from "./picker.js";
import { Record, Review } from "./record.js";
import { Stage, keyOf } from "./stage.js";
import { Emblem, opponent, sideNames } from "./words.js";
import { changeBoard } from "./work.js";

/**
 * What the user has done towards the next move. It lapses with any change to the game.
 * @typedef {{ game?: Game, clicks: Hotspot[], refusal?: string, hinted?: boolean }} Intent
 */

/** @param {Choice} choice */
function hintWords({ move, wins, draws }) {
  if (wins) return `Hint: ${move}. That wins.`;
  return draws ? `Hint: ${move}. That holds the draw.` : `No move wins against best play. One try: ${move}.`;
}

/**
 * @param {ReturnType<typeof useMatch>} match
 * @param {Game} game
 * @param {boolean | undefined} misere
 */
function statusOf({ over, won, mine, picture }, game, misere) {
  if (over) {
    const stuck = mine ? "You have no move left" : "The computer has no move left";
    return [won ? "You win!" : "The computer wins", `${stuck}${misere ? ", which wins in misère play" : ""}.`];
  }
  const last = game.moves.at(-1)?.move;
  if (!mine) return ["The computer is thinking", last ? `You played: ${last}.` : "It moves first."];
  return ["Your move", last ? `The computer played: ${last}.` : `${picture.result?.spots.length === 0 ? "Choose" : "Click the picture, or choose"} from the list.`];
}

/** @param {{ game: Game }} props */
export function Play({ game }) {
  const [{ board }] = useWork();
  const { misere } = board;
  const match = useMatch(game, misere);
  const { picture, surveyed, reply, choices, mine, over } = match;
  const { named } = useRulesets(game.from);
  const [analysed, setAnalysed] = useState(false);
  const [pointed, point] = useState(/** @type {Choice | undefined} */ (undefined));
  const [hovered, hover] = useState(/** @type {Hotspot | undefined} */ (undefined));
  const [intent, intend] = useState(/** @type {Intent} */ ({ clicks: [] }));
  const { clicks, refusal, hinted } = intent.game === game ? intent : /** @type {Intent} */ ({ clicks: [] });
  const hint = useCall("reply", hinted ? { ...match.here, side: game.side, misere } : null);
  const theirs = useCall("survey", analysed && !mine ? { ...match.here, misere } : null);

  // The first survey decides this, since a late position of a partizan game may well be impartial.
  const impartial = useRef(/** @type {boolean | undefined} */ (undefined));
  impartial.current ??= match.survey?.impartial;
  const sided = impartial.current === false;

  // The button that was pressed is often gone afterwards, and the focus with it.
  const heading = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
  }, [game]);

  const aim = useMemo(() => aimer(choices), [choices]);
  const aimed = aim(clicks);
  const ready = mine && !over && !!picture.result && !!match.survey;
  /** @param {Hotspot} spot */
  const clicksWith = (spot) => (aim([...clicks, spot]).length ? [...clicks, spot] : [spot]);
  /** @param {Hotspot} spot */
  const picked = (spot) => clicks.some((click) => click.term === spot.term && click.spot === spot.spot && spot.count <= click.count);

  /** @param {Hotspot} spot */
  const pick = (spot) => {
    if (!ready) return;
    if (clicks.length && keyOf(clicks[clicks.length - 1]) === keyOf(spot)) return intend({ game, hinted, clicks: clicks.slice(0, -1) });
    const meant = aim(clicksWith(spot));
    if (meant.length === 1) return match.play(meant[0]);
    if (meant.length) return intend({ game, hinted, clicks: clicksWith(spot) });
    // No move takes just so many stones, but others may be open in that heap.
    const heap = [{ ...spot, count: 0 }];
    if (aim(heap).length) return intend({ game, hinted, clicks: heap });
    intend({ game, hinted, clicks: [], refusal: `${match.survey?.truncated ? "No listed move is" : "You have no move"} at ${spot.name}.` });
  };

  const hinting = hint.result?.choice ?? undefined;
  const previewed = ready && hovered ? aim(clicksWith(hovered)) : [];
  const lit = [pointed, previewed.length === 1 ? previewed[0] : undefined, hinting].find(Boolean);
  /** @param {Hotspot} spot */
  const look = (spot) => {
    if (!ready) return "idle";
    const open = clicks.length && aim([...clicks, spot]).length ? "open" : "";
    return `${picked(spot) ? "picked" : touches(lit, spot) ? "lit" : ""} ${open}`;
  };

  const drawing = picture.result ?? (picture.error ? undefined : picture.previous);
  const [headline, detail] = statusOf(match, game, misere);
  const ringed = drawing?.spots.some((spot) => look(spot).includes("open"));
  const advice = refusal ?? (clicks.length ? `${aimed.length === 1 ? "One move fits" : `${aimed.length} moves fit`}. Choose from the list${ringed ? ", or click a ringed spot" : ""}.` : "");
  const drop = () => intend({ game, hinted, clicks: [] });
  const waiting = [picture, hint, reply].find(({ busy }) => busy) ?? (mine && !match.survey && surveyed.busy ? surveyed : undefined);
  const failed = [picture, hint, reply].find(({ error }) => error) ?? (match.survey ? undefined : surveyed);

  return html`<div class="play-head">
      <div class="rules">
        <${RuleLines} rulesets=${named} />
        <p class="rule">${misere ? "Misère: whoever makes the last move loses." : "Whoever cannot move loses."}</p>
      </div>
      <button type="button" onClick=${() => changeBoard({ game: undefined })}>Leave the game</button>
    </div>
    <div class="board-columns" onKeyDown=${(/** @type {KeyboardEvent} */ event) => event.key === "Escape" && drop()}>
      <section class="card table-top" aria-label="Position">
        <div class="table-head">
          <div class="turn" role="status" data-state=${over ? (match.won ? "won" : "lost") : ready ? "yours" : "waiting"}>
            <h2 tabindex="-1" ref=${heading}>${headline}</h2>
            <p class="muted">${detail}</p>
          </div>
          ${sided && html`<span class="you"><${Emblem} side=${game.side} /> You are ${sideNames[game.side]}</span>`}
        </div>
        ${drawing
          ? html`<${Stage} drawing=${drawing} label=${match.here.expression} current=${!picture.busy} look=${look} onPick=${pick} onPoint=${hover} />`
          : html`<div class="stage"></div>`}
        <div class="advice">
          <p>
            <span role="status">${advice || (hinting && hintWords(hinting))}</span>
            ${!advice && hinting && html` <button type="button" class="small" onClick=${() => match.play(hinting)}>Make it</button>`}
          </p>
          ${waiting?.progress && html`<${Progress} progress=${waiting.progress} cancel=${waiting.cancel} label="Thinking" />`}
          <${ErrorNote} error=${failed?.error} retry=${failed?.retry} />
        </div>
        <div class="table-foot row">
          <button type="button" aria-disabled=${!ready} onClick=${() => ready && intend({ game, clicks: [], hinted: true })}>Hint</button>
          <button type="button" aria-disabled=${match.lastOwnTurn < 0} onClick=${() => match.lastOwnTurn >= 0 && match.rewind(match.lastOwnTurn)}>Undo</button>
          <button type="button" aria-pressed=${analysed} onClick=${() => setAnalysed(!analysed)}>Show analysis</button>
        </div>
      </section>
      <div class="stack">
        ${over && html`<${Review} match=${match} onRewind=${match.rewind} onSwap=${() => changeBoard({ game: { ...game, side: opponent(game.side), moves: [] } })} />`}
        ${analysed && html`<${Analysis} call=${mine ? surveyed : theirs} misere=${misere} />`}
        ${!over &&
        html`<section class="card moves own-moves">
          <div class="row spread">
            <h2 class="eyebrow">${clicks.length ? "Which move do you mean?" : "Your moves"}</h2>
            ${clicks.length > 0 && html`<button type="button" class="small quiet" onClick=${drop}>Show every move</button>`}
          </div>
          <${MoveList} choices=${aimed} analysed=${analysed} label="Your moves" onPoint=${point} onChoose=${match.play} />
          ${match.survey && html`<${Truncation} survey=${match.survey} />`}
        </section>`}
        <${Record} game=${game} impartial=${!sided} mistake=${match.review.result?.turn} />
      </div>
    </div>`;
}
