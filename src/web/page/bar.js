// The evaluation bar.

import { element, html } from "./dom.js";
import { scene } from "./session.js";
import { percent } from "./words.js";

const bar = element("bar");

/** Each starts at the bar's near end, over those that are longer. What they leave has the bar's own colour. */
const fills = Array.from({ length: 3 }, () => html("div", { hidden: true }));
bar.append(...fills.toReversed());

/**
 * @param {[number, number][]} shares Players and their shares, from the near end. Player 0 is everyone else.
 * @param {number} value What the meter reads.
 */
function draw(shares, value) {
  let filled = 0;
  fills.forEach((fill, index) => {
    fill.hidden = index >= shares.length - 1;
    if (fill.hidden) return;
    filled += shares[index][1];
    fill.className = `p${shares[index][0]}`;
    fill.style.setProperty("--share", `${filled * 100}%`);
  });
  bar.className = `analyse-only p${shares[shares.length - 1][0]}`;
  bar.ariaValueNow = String(Math.round(value * 100));
  bar.title = shares.flatMap(([player, share]) => (player ? [`Player ${player}: ${percent(share)}`] : [])).join(", ");
}

/**
 * @param {number} player
 * @param {number} value Their expected score.
 * @param {number[]} [chances] Everyone's, in a game of four. Without them it shows `player` against the rest.
 */
export function drawBar(player, value, chances) {
  const { view, geometry } = scene;
  if (chances) return draw(chances.map((chance, index) => [index + 1, chance]), value);
  if (view.players.length > 2) return draw([[player, value], [0, 1 - value]], value);
  const near = 1 + view.players.findIndex(({ goal }) => [0, 3].includes(geometry.edge(goal)));
  const share = near === player ? value : 1 - value;
  draw([[near, share], [3 - near, 1 - share]], share);
}

/** Empties the bar, whose value was another position's. */
export function clearBar() {
  Object.assign(bar, { ariaValueNow: null, title: "" }).classList.add("unknown");
}
