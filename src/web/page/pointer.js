// Choosing a move on the board by mouse or by finger.

/** @import { Spot } from "./types.js" */
/** @import { Point } from "./geometry.js" */
import { aim, aimed, attempt, board, nearest, propose } from "./aim.js";
import { rest } from "./cursor.js";
import { MARGIN, TILE } from "./geometry.js";
import { mayMove, scene, spotOf } from "./session.js";

/**
 * How far from a square's centre a pointer still means the square, and not a groove. A mouse gives the squares that
 * matter their whole tile. A finger covers a groove and more, so only the middle of a square is beyond doubt.
 */
const REACH = { mouse: { used: TILE / 2 - 2, other: 24 }, finger: { used: 26, other: 0 } };

/** Within this distance of a post, two grooves cross. */
const CROSSING = 26;

/** A pawn's head, which stands out above its tile. */
const HEAD = { height: 31, radius: 18 };

/** @type {PointerEvent | null} The press behind a click. Browsers shift a tap's click towards what they guess was meant. */
let press = null;

/** @param {MouseEvent} event */
function pointOf(event) {
  const { geometry } = scene;
  const frame = board.getBoundingClientRect();
  const scale = geometry.width / frame.width;
  const [x, y] = [(event.clientX - frame.left) * scale, (event.clientY - frame.top) * scale];
  return Math.min(x, y, geometry.width - x, geometry.height - y) < MARGIN ? null : { x, y };
}

const pawns = () => scene.view.players.map(({ pawn }) => spotOf(pawn));
const hasWalls = () => scene.view.players[scene.view.to_move - 1].walls_left > 0;

/**
 * The square that a point means, if it means one.
 * @param {Point} point
 * @param {{used: number, other: number}} reach
 */
function squareAt(point, reach) {
  const square = nearest("pawn", point);
  const { x, y } = scene.geometry.centre(square);
  const isUsed = !square.refusal || pawns().includes(square);
  return Math.max(Math.abs(point.x - x), Math.abs(point.y - y)) < (isUsed ? reach.used : reach.other) ? square : null;
}

/** @param {Point} point */
function headAt(point) {
  const isHit = (/** @type {Point} */ { x, y }) => Math.hypot(point.x - x, point.y - y + HEAD.height) < HEAD.radius;
  return pawns().find((pawn) => isHit(scene.geometry.centre(pawn)));
}

/** @param {Point} point */
function wallAt(point) {
  const { geometry } = scene;
  const [flat, upright] = [nearest("horizontal", point), nearest("vertical", point)].sort(
    (a, b) => Number(geometry.liesFlat(b.kind)) - Number(geometry.liesFlat(a.kind)),
  );
  const post = geometry.centre(flat);
  const [offFlat, offUpright] = [Math.abs(point.y - post.y), Math.abs(point.x - post.x)];
  // Where grooves cross, a wall keeps its direction, so that it slides along without flickering.
  if (Math.max(offFlat, offUpright) < CROSSING && aimed && aimed.kind !== "pawn") return aimed.kind === flat.kind ? flat : upright;
  return offFlat < offUpright ? flat : upright;
}

/** @type {(point: Point) => Spot} */
const underMouse = (point) => headAt(point) ?? squareAt(point, REACH.mouse) ?? (hasWalls() ? wallAt(point) : nearest("pawn", point));

/** People pick up their pawn before they move it, which needs no scolding. */
function choose(/** @type {Spot} */ spot) {
  if (spot.name === scene.view.players[scene.view.to_move - 1].pawn) rest();
  else attempt(spot);
}

function tap(/** @type {Point} */ point) {
  const [sure, square] = [squareAt(point, REACH.finger), nearest("pawn", point)];
  if (sure) choose(sure);
  else if (hasWalls()) propose(wallAt(point), square);
  else if (square.refusal) choose(square);
  else propose(square, square);
}

/** Where on the board a move is being chosen. The better move of a review takes its own clicks. */
function target(/** @type {MouseEvent} */ event) {
  const isOnBetter = event.target instanceof Element && event.target.closest("#better");
  return mayMove() && !isOnBetter ? pointOf(event) : null;
}

function hover(/** @type {PointerEvent} */ event) {
  if (event.pointerType !== "mouse") return;
  const point = target(event);
  const spot = point && underMouse(point);
  if (spot !== aimed) aim(spot);
}

function click(/** @type {MouseEvent} */ event) {
  const point = target(event) && press && pointOf(press);
  if (!point) rest();
  else if (press?.pointerType === "mouse") choose(underMouse(point));
  else tap(point);
}

export function setUpPointer() {
  board.addEventListener("pointermove", hover);
  board.addEventListener("pointerdown", (event) => (press = event));
  board.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && rest());
  // A click leaves the focus off the board, so that the arrow keys still step through the game.
  board.addEventListener("mousedown", (event) => event.preventDefault());
  board.addEventListener("click", click);
}
