// A search's findings on the board: its best moves, and where its visits went.

/** @import { Line, Spot } from "./types.js" */
import { classes, layer, svg, update } from "./dom.js";
import { patch } from "./pieces.js";
import { scene } from "./session.js";
import { score } from "./words.js";

/** The heat map leaves out moves with this many powers of ten fewer visits than the best. */
const HEAT_DECADES = 3.5;

/** The lines that have a place on the board, which a pass has not. */
function placed(/** @type {Line[]} */ lines) {
  return lines.flatMap((line) => {
    const spot = scene.spots.get(line.move);
    return spot ? [{ line, spot }] : [];
  });
}

/**
 * @param {Spot} spot
 * @param {string} names Its classes.
 * @param {{x: number, y: number, width: number, text: string}} badge
 */
function outlined(spot, names, { x, y, width, text }) {
  return svg(
    "g",
    { class: names, "data-name": spot.name },
    patch(spot, { class: classes("outline", spot.kind === "pawn" && "square") }, -1),
    svg("rect", { class: "badge", x: x - width / 2, y: y - 17, width, height: 34, rx: 17 }),
    svg("text", { x, y }, text),
  );
}

/**
 * Outlines one move with a word, in a layer of its own.
 * @param {string} id
 * @param {string | null} move
 * @param {string} text
 */
export function drawLabelled(id, move, text) {
  const spots = [scene.spots.get(move ?? "")].filter((spot) => !!spot);
  update(layer(id), ...spots.map((spot) => outlined(spot, "advice", { ...scene.geometry.centre(spot), width: 96, text })));
}

/** Outlines each move with its score, the first more boldly. */
export function drawAdvice(/** @type {Line[]} */ lines) {
  const shapes = placed(lines).map(({ line, spot }, index, all) => {
    let { x, y } = scene.geometry.centre(spot);
    const crosses = (/** @type {typeof spot} */ other) =>
      spot.kind !== "pawn" && other.kind !== "pawn" && other.file === spot.file && other.rank === spot.rank;
    // Two walls may cross at one post, so the later one's badge slides along it.
    if (all.slice(0, index).some((other) => crosses(other.spot))) {
      if (scene.geometry.liesFlat(spot.kind)) x += 62;
      else y += 55;
    }
    return outlined(spot, classes("advice", index > 0 && "lesser"), { x, y, width: 64, text: score(line) });
  });
  layer("advice").replaceChildren(...shapes.reverse());
}

/** Marks each move the larger and hotter for more visits. The best takes most of them, so the scale is a logarithm. */
export function drawHeat(/** @type {Line[]} */ lines) {
  const most = Math.max(1, ...lines.map((line) => line.visits));
  const shapes = placed(lines).flatMap(({ line, spot }) => {
    const warmth = 1 + Math.log10(line.visits / most) / HEAT_DECADES;
    if (warmth <= 0) return [];
    const { x, y } = scene.geometry.centre(spot);
    const [long, thin] = spot.kind === "pawn" ? Array(2).fill(24 + 52 * warmth) : [16 + 164 * warmth, 7 + 11 * warmth];
    const [width, height] = scene.geometry.liesFlat(spot.kind) ? [long, thin] : [thin, long];
    const fill = `oklch(${0.5 + 0.38 * warmth} 0.2 ${300 + 155 * warmth})`;
    return [svg("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: Math.min(thin / 2, 10), fill, opacity: 0.9 })];
  });
  layer("heat").replaceChildren(...shapes.reverse());
}
