// The players' cards: name, distance to go, and walls in hand.

/** @import { Spot } from "./types.js" */
import { classes, element, html, svg } from "./dom.js";
import { nameOf, scene } from "./session.js";
import { counted } from "./words.js";

/** @param {Spot | null} aimed A move whose effect the cards show. */
export function drawSeats(aimed) {
  const { view, geometry } = scene;
  /** @type {HTMLElement[]} The cards, by the edge of the screen that their player heads for. */
  const heading = [];
  view.players.forEach(({ goal }, index) => (heading[geometry.edge(goal)] = card(index + 1, aimed)));
  const [up, right, down, left] = heading;
  element("far-seats").replaceChildren(...[right, down].filter(Boolean));
  element("near-seats").replaceChildren(...[up, left].filter(Boolean));
}

/**
 * @param {number} player
 * @param {Spot | null} aimed
 */
function card(player, aimed) {
  const { view, game } = scene;
  const { path, walls_left: walls } = view.players[player - 1];
  const stranded = aimed?.stranded?.some((victim) => victim.player === player);
  const detour = (aimed?.paths?.[player - 1] ?? path).length - path.length;
  const name = nameOf(player);
  const number = name === `Player ${player}` ? "" : `Player ${player} · `;
  const distance = view.winner === player ? "Winner" : counted(path.length - 1, "step");
  const rack = Array.from({ length: game.rules.walls ?? 0 }, (_, index) => html("i", { class: index >= walls && "spent" }));
  return html(
    "div",
    { class: classes("seat", `p${player}`, (view.winner ?? view.to_move) === player && "active", stranded && "stranded") },
    svg("svg", { viewBox: "-34 -52 72 92", "aria-hidden": true }, svg("use", { href: "#pawn" })),
    html(
      "div",
      { class: "who" },
      html("strong", { title: name }, name),
      html(
        "small",
        {},
        html("span", { class: "number" }, number),
        stranded ? html("b", {}, "shut in") : distance,
        html("b", {}, detour > 0 ? ` +${detour}` : ""),
      ),
    ),
    html("div", { class: "rack" }, ...rack),
    html("span", { class: "stock", role: "img", "aria-label": `${counted(walls, "wall")} left` }, String(walls)),
  );
}
