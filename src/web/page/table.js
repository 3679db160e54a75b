// The empty board: frame, tiles, goals and coordinates.

import { element, layer, svg } from "./dom.js";
import { GROOVE, MARGIN, THICKNESS } from "./geometry.js";
import { scene } from "./session.js";

/** How far the rim of the sunken field, and the coordinates, are from the board's edge. */
const FIELD = MARGIN - GROOVE + 4;
const LABELS = 20;

let drawn = "";

export function drawTable() {
  const { geometry, view } = scene;
  const key = JSON.stringify([geometry, view.players.length]);
  if (key === drawn) return;
  drawn = key;

  const { width, height } = geometry;
  for (const id of ["table", "pieces"]) layer(id).setAttribute("viewBox", `0 0 ${width} ${height + THICKNESS}`);
  element("stage").style.setProperty("--shape", String(width / (height + THICKNESS)));

  const slab = { width, height, rx: 34 };
  const tiles = view.spots.filter((spot) => spot.kind === "pawn").map((spot) => ({ ...geometry.box(spot), rx: 11 }));
  const faces = (/** @type {string} */ name) => svg("g", { class: name }, ...tiles.map((tile) => svg("rect", tile)));
  layer("table").replaceChildren(
    svg("rect", { ...slab, y: THICKNESS, class: "frame-side" }),
    ...["frame", "grain", "rim"].map((name) => svg("rect", { ...slab, class: name })),
    svg("rect", { x: FIELD, y: FIELD, width: width - 2 * FIELD, height: height - 2 * FIELD + 4, rx: 20, class: "groove" }),
    ...tiles.map((tile) => svg("rect", { ...tile, y: tile.y + 5, class: "tile-side" })),
    ...["tile", "grain fine", "polish"].map(faces),
    ...view.players.map(({ goal }, index) => svg("g", { class: `p${index + 1}` }, ...goalMarks(geometry.edge(goal), tiles))),
    ...labels(),
  );
}

/**
 * A tint on the tiles along one edge of the screen, and a line beside them.
 * @param {number} edge
 * @param {import("./geometry.js").Box[]} tiles
 */
function goalMarks(edge, tiles) {
  const { width, height } = scene.geometry;
  const along = tiles.filter(
    (tile) => [tile.y, width - tile.x - tile.width, height - tile.y - tile.height, tile.x][edge] === MARGIN,
  );
  const [near, end] = [MARGIN - 8, MARGIN + 8];
  const line = [
    `M${end} ${near}H${width - end}`,
    `M${width - near} ${end}V${height - end}`,
    `M${end} ${height - near + 4}H${width - end}`,
    `M${near} ${end}V${height - end}`,
  ][edge];
  return [...along.map((tile) => svg("rect", { ...tile, class: "goal-tile" })), svg("path", { d: line, class: "inlay" })];
}

/** File letters and rank numbers, below and to the left of the squares. */
function labels() {
  const { geometry, view } = scene;
  const sideways = geometry.turns % 2 === 1;
  /** @type {(spot: import("./types.js").Spot, text: string, below: boolean) => SVGElement} */
  const label = (spot, text, below) => {
    const { x, y } = geometry.centre(spot);
    return svg("text", { class: "label", ...(below ? { x, y: geometry.height - LABELS } : { x: LABELS + 2, y }) }, text);
  };
  const squares = view.spots.filter((spot) => spot.kind === "pawn");
  return [
    ...squares.filter((spot) => spot.rank === 0).map((spot) => label(spot, spot.name[0], !sideways)),
    ...squares.filter((spot) => spot.file === 0).map((spot) => label(spot, spot.name.slice(1), sideways)),
  ];
}
