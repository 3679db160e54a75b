// The graph of a game's evaluations.

/** @import { Judgement } from "./types.js" */
import { layer, svg } from "./dom.js";
import { scene } from "./session.js";
import { MARKS } from "./words.js";

/** Room at the edges for the dots on mistakes, in pixels. */
const PADDING = 6;

const graph = layer("graph");

const plyWidth = () => (graph.clientWidth - 2 * PADDING) / Math.max(scene.line.length, 1);
const across = (/** @type {number} */ ply) => PADDING + ply * plyWidth();
const down = (/** @type {number} */ value) => PADDING + (1 - value) * (graph.clientHeight - 2 * PADDING);

/** The ply under the pointer. */
export function plyAt(/** @type {MouseEvent} */ event) {
  return Math.round((event.clientX - graph.getBoundingClientRect().left - PADDING) / plyWidth());
}

/** The height of a mover's value. Two players share one curve, which is player 1's. */
function level(/** @type {number} */ player, /** @type {number} */ value) {
  return down(scene.view.players.length === 2 && player === 2 ? 1 - value : value);
}

/** One curve, filled in the colour of whoever is ahead. */
function duel(/** @type {Judgement[]} */ judged) {
  const heights = [level(judged[0].player, judged[0].before), ...judged.map(({ player, after }) => level(player, after))];
  const points = heights.map((y, ply) => `${across(ply)},${y}`).join(" ");
  const even = down(0.5);
  const area = `${across(0)},${even} ${points} ${across(judged.length)},${even}`;
  return [0, even].flatMap((y, index) => [
    svg("clipPath", { id: `half-${index}` }, svg("rect", { y, width: "100%", height: even })),
    svg(
      "g",
      { class: `p${index + 1}`, "clip-path": `url(#half-${index})` },
      svg("polygon", { class: "area", points: area }),
      svg("polyline", { class: "curve", points }),
    ),
  ]);
}

/** A curve for each player: their chance after every move, or where the engine gives none, their score after their own. */
function field(/** @type {Judgement[]} */ judged) {
  return scene.view.players.map((_, index) => {
    const points = judged.flatMap(({ player, after, chances }, ply) => {
      const value = player === index + 1 ? after : chances?.[index];
      return value === undefined ? [] : [`${across(ply + 1)},${down(value)}`];
    });
    return svg("polyline", { class: `curve p${index + 1}`, points: points.join(" ") });
  });
}

export function drawGraph(/** @type {Judgement[]} */ judged) {
  const players = scene.view.players.length;
  const [even, now] = [down(1 / players), across(scene.ply)];
  const mistakes = judged.flatMap(({ player, move, after, verdict }, ply) => {
    const place = { cx: across(ply + 1), cy: level(player, after), r: 4 };
    return verdict ? [svg("circle", { ...place, class: verdict }, svg("title", {}, move + MARKS[verdict]))] : [];
  });
  graph.replaceChildren(
    svg("line", { class: "even", x2: "100%", y1: even, y2: even }),
    ...(judged.length === 0 ? [] : players === 2 ? duel(judged) : field(judged)),
    svg("line", { class: "now", x1: now, x2: now, y2: "100%" }),
    ...mistakes,
  );
}
