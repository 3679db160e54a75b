// Pawns, walls and paths, and the marks that show the last move and the next.

/** @import { Spot } from "./types.js" */
import { classes, input, layer, svg } from "./dom.js";
import { mayMove, moverAt, scene, spotOf } from "./session.js";

/** How far a wall stands above the tiles. */
const WALL_HEIGHT = 9;

/** @type {Set<string>} The walls that were last drawn. */
let standing = new Set();

/**
 * @param {Spot} spot
 * @param {string} names Its classes.
 */
export function wallShape(spot, names) {
  const box = { ...scene.geometry.box(spot, 1), rx: 6 };
  const top = { ...box, y: box.y - WALL_HEIGHT + 3 };
  return svg(
    "g",
    { class: names, "data-name": spot.name },
    svg("rect", { ...top, height: box.height + WALL_HEIGHT - 1, class: "wall-side" }),
    svg("rect", { ...top, height: box.height - 1, class: "wall-top" }),
    svg("rect", { ...top, height: box.height - 1, class: "wall-shine" }),
  );
}

/**
 * A rectangle over a square or a wall slot.
 * @param {Spot} spot
 * @param {import("./dom.js").Attributes} attributes
 */
export function patch(spot, attributes, grow = 0) {
  return svg("rect", { ...scene.geometry.box(spot, grow), rx: spot.kind === "pawn" ? 11 + grow : 7, ...attributes });
}

export function drawPieces() {
  drawMarks();
  drawWalls();
  drawPawns();
}

function drawMarks() {
  const { view, geometry, ply } = scene;
  /** @type {(spot: Spot, r: number, names: string) => SVGElement} */
  const circle = (spot, r, names) => svg("circle", { cx: geometry.centre(spot).x, cy: geometry.centre(spot).y, r, class: names });
  const mover = view.winner ?? view.to_move;
  const steps = mayMove() ? view.spots.filter((spot) => spot.kind === "pawn" && !spot.refusal) : [];
  layer("marks").replaceChildren(
    ...(view.left ? [circle(spotOf(view.left), 19, `trail p${moverAt(ply - 1)}`)] : []),
    patch(spotOf(view.players[mover - 1].pawn), { class: `turn-ring p${mover}` }, -1),
    ...steps.map((spot) => circle(spot, 10, `step p${mover}`)),
  );
}

function drawWalls() {
  const { view, geometry, path } = scene;
  const nearness = (/** @type {{name: string}} */ { name }) => geometry.centre(spotOf(name)).y;
  const shapes = view.walls
    .toSorted((a, b) => nearness(a) - nearness(b))
    .map(({ name, owner }) => {
      const latest = name === path.at(-1);
      return wallShape(spotOf(name), classes("wall", `p${owner ?? 0}`, latest && "latest", latest && !standing.has(name) && "falling"));
    });
  layer("walls").replaceChildren(...shapes);
  standing = new Set(view.walls.map((wall) => wall.name));
}

/** Pawns keep their elements, so that they glide from square to square. */
function drawPawns() {
  const { view, geometry } = scene;
  const pawns = layer("pawns");
  if (pawns.children.length !== view.players.length) {
    pawns.replaceChildren(...view.players.map(() => svg("g", {}, svg("use", { href: "#pawn" }))));
  }
  pawns.querySelectorAll("g").forEach((pawn, index) => {
    const square = view.players[index].pawn;
    const { x, y } = geometry.centre(spotOf(square));
    pawn.setAttribute("class", classes("pawn", `p${index + 1}`, view.winner === index + 1 && "winner"));
    pawn.dataset.name = square;
    pawn.style.transform = `translate(${x}px, ${y}px)`;
  });
}

/** Draws each player's best path, if they are wanted. */
export function drawPaths(paths = scene.view.players.map((player) => player.path)) {
  const shown = input("show-paths").checked && !scene.view.winner ? paths : [];
  layer("paths").replaceChildren(
    ...shown.map((path, index) => {
      // Paths share squares, so each has its own lane.
      const lane = (index - (paths.length - 1) / 2) * (paths.length === 2 ? 18 : 12);
      const points = path.map((name) => scene.geometry.centre(spotOf(name)));
      const end = points[points.length - 1];
      return svg(
        "g",
        { class: `p${index + 1}`, transform: `translate(${lane} ${lane})` },
        svg("polyline", { class: "path", points: points.map(({ x, y }) => `${x},${y}`).join(" ") }),
        svg("circle", { class: "path-end", cx: end.x, cy: end.y, r: 9 }),
      );
    }),
  );
}
