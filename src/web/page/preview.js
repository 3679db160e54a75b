// Shows what the move under the pointer would do, or why it is refused.

/** @import { Spot } from "./types.js" */
import { classes, element, layer, svg } from "./dom.js";
import { drawPaths, patch, wallShape } from "./pieces.js";
import { drawSeats } from "./seats.js";
import { scene, spotOf } from "./session.js";

/**
 * @param {Spot | null} spot
 * @param {{insist?: boolean, cursor?: boolean}} options
 *   `insist`: the move was tried, so any refusal is spelled out. `cursor`: it is aimed by keys.
 */
export function preview(spot, { insist = false, cursor = false } = {}) {
  const shapes = spot ? ghost(spot) : [];
  if (spot && cursor) shapes.push(patch(spot, { class: "cursor-edge" }, 6), patch(spot, { class: "cursor" }, 6));
  layer("preview").replaceChildren(...shapes);
  layer("preview").classList.toggle("shaken", insist && !!spot?.refusal);
  drawPen(spot?.stranded ?? []);
  drawPaths(spot?.paths);
  drawSeats(spot);

  // A pointer crosses many walls that do not fit, and a note for each would be noise.
  const shown = !!spot?.refusal && (insist || !!spot.stranded);
  const low = !!spot && scene.geometry.centre(spot).y < scene.geometry.height / 2;
  Object.assign(element("callout"), {
    textContent: spot && (shown || cursor) ? describe(spot) : "",
    className: classes(low && "low", !shown && "spoken"),
  });
}

/** Puts a note over the board. */
export function callOut(/** @type {string} */ text) {
  Object.assign(element("callout"), { textContent: text, className: "" });
}

/** @param {Spot} spot */
function describe({ name, refusal, stranded = [] }) {
  if (stranded.length < 2) return refusal ? `Not ${name}: ${refusal}` : name;
  const victims = new Intl.ListFormat("en").format(stranded.map(({ player }) => String(player)));
  return `Not ${name}: it would leave players ${victims} no path to their goals`;
}

/**
 * @param {Spot} spot
 * @returns {SVGElement[]}
 */
function ghost(spot) {
  const { view, geometry } = scene;
  const { x, y } = geometry.centre(spot);
  const own = `ghost p${view.to_move}`;
  if (spot.kind === "pawn") return spot.refusal ? [] : [svg("use", { href: "#pawn", x, y, class: own })];
  if (!spot.refusal) return [wallShape(spot, own)];
  return [wallShape(spot, "ghost refused"), svg("path", { class: "cross", d: `M${x - 5} ${y - 15}l10 10m0 -10l-10 10` })];
}

/** Marks the pawns that a wall would strand, and the squares left to them. */
function drawPen(/** @type {NonNullable<Spot["stranded"]>} */ victims) {
  const squares = new Set(victims.flatMap((victim) => victim.squares));
  layer("pen").replaceChildren(
    ...[...squares].map((name) => patch(spotOf(name), { class: "pen" })),
    ...victims.map(({ player }) => patch(spotOf(scene.view.players[player - 1].pawn), { class: "alarm" }, -2)),
  );
}
