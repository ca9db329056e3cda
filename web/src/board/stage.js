/** @import { Drawing, Hotspot } from "../routes" */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Svg } from "../components.js";
import { html } from "../html.js";

/** @type {Record<string, [number, number]>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Hotspot} hotspot */
export const keyOf = ({ term, spot, count }) => `${term}:${spot}:${count}`;

/**
 * The nearest spot in a direction, with a strong liking for those in line.
 * @param {Hotspot[]} spots
 * @param {Hotspot} from
 * @param {[number, number]} direction
 */
function neighbour(spots, from, [right, down]) {
  let [best, least] = [from, Infinity];
  for (const spot of spots) {
    const x = spot.x + spot.width / 2 - from.x - from.width / 2;
    const y = spot.y + spot.height / 2 - from.y - from.height / 2;
    const ahead = x * right + y * down;
    const cost = ahead + 3 * Math.abs(x * down - y * right);
    if (ahead > 0.5 && cost < least) [best, least] = [spot, cost];
  }
  return best;
}

/**
 * The server's picture, with a button over each spot. Together the buttons are one tab stop.
 * @param {object} props
 * @param {Drawing} props.drawing
 * @param {string} props.label
 * @param {boolean} props.current False while it shows an earlier position.
 * @param {boolean} [props.wholeHeaps] Single stones can light up, but a click is on their heap.
 * @param {(spot: Hotspot) => string} props.look Any of the classes "lit", "picked", "open" and "idle".
 * @param {(spot: Hotspot) => void} props.onPick
 * @param {(spot?: Hotspot) => void} [props.onPoint]
 */
export function Stage({ drawing, label, current, wholeHeaps, look, onPick, onPoint }) {
  const { svg, width, height } = drawing;
  const stones = wholeHeaps ? drawing.spots.filter(({ count }) => count) : [];
  const spots = drawing.spots.filter(({ count }) => !wholeHeaps || !count);
  const layer = useRef(/** @type {HTMLElement | null} */ (null));
  const [visited, visit] = useState({ key: "", index: 0 });
  const found = spots.findIndex((spot) => keyOf(spot) === visited.key);
  const stop = found >= 0 ? found : Math.min(visited.index, spots.length - 1);

  /** @param {number} index */
  const focus = (index) => layer.current?.querySelectorAll("button")[index]?.focus({ preventScroll: true });
  // A stone or an edge that had the focus may be gone from the new picture.
  const hadFocus = layer.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus && !layer.current?.contains(document.activeElement)) focus(stop);
  });

  /** @param {KeyboardEvent} event */
  const steer = (event) => {
    if (!arrows[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    focus(spots.indexOf(neighbour(spots, spots[stop], arrows[event.key])));
  };

  /** @param {Hotspot} spot */
  const pointer = (spot) => ({
    onClick: () => onPick(spot),
    onPointerEnter: () => onPoint?.(spot),
    onPointerLeave: () => onPoint?.(),
  });

  /** @param {Hotspot} spot */
  const box = (spot) => ({
    left: `${(100 * spot.x) / width}%`,
    top: `${(100 * spot.y) / height}%`,
    width: `${(100 * spot.width) / width}%`,
    height: `${(100 * spot.height) / height}%`,
  });

  const heaps = new Set(drawing.spots.filter(({ count }) => count).map((stone) => keyOf({ ...stone, count: 0 })));
  /** @param {Hotspot} spot */
  const kindOf = (spot) => (spot.line?.length ? "edge" : spot.count ? "stone" : heaps.has(keyOf(spot)) ? "heap" : "");

  const buttons = spots.map(
    (spot, index) => html`<button
      type="button"
      key=${keyOf(spot)}
      class="spot ${kindOf(spot)} ${look(spot)}"
      data-spot=${keyOf(spot)}
      style=${box(spot)}
      aria-label=${spot.name}
      tabindex=${index === stop ? 0 : -1}
      onFocus=${() => (visit({ key: keyOf(spot), index }), onPoint?.(spot))}
      onBlur=${() => onPoint?.()}
      ...${pointer(spot)}
    ></button>`,
  );
  const courses = spots.map(
    (spot) =>
      spot.line?.length &&
      html`<polyline
        key=${keyOf(spot)}
        class="course ${look(spot)}"
        data-course=${keyOf(spot)}
        points=${spot.line.map(({ x, y }) => `${x},${y}`).join(" ")}
        ...${pointer(spot)}
      />`,
  );

  return html`<div class="stage ${current ? "" : "behind"}" aria-busy=${!current}>
    <div class="frame">
      <div class="canvas" style=${{ "--width": String(width), "--height": String(height) }}>
        <svg class="courses" viewBox="0 0 ${width} ${height}" aria-hidden="true">${courses.filter(Boolean)}</svg>
        <${Svg} svg=${svg} label=${label} />
        ${stones.map((stone) => html`<span class="spot stone ${look(stone)}" data-spot=${keyOf(stone)} style=${box(stone)}></span>`)}
        <div role="group" aria-label="Spots. Arrow keys move, Enter clicks." ref=${layer} onKeyDown=${steer}>${buttons}</div>
      </div>
    </div>
  </div>`;
}
