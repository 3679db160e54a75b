// Choosing a move on the board, by mouse, touch or keys.

/** @import { Kind, Spot } from "./types.js" */
/** @import { Point } from "./geometry.js" */
import { button, element, input } from "./dom.js";
import { MARGIN, PITCH, TILE } from "./geometry.js";
import { callOut, preview } from "./preview.js";
import { mayMove, onScene, play, scene, spotOf } from "./session.js";

/** How far from a square's centre a pointer starts to mean the groove. A square that can be stepped on keeps more. */
const REACH = { step: TILE / 2 - 2, other: TILE / 2 - 16 };

/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowUp: { x: 0, y: -1 }, ArrowRight: { x: 1, y: 0 }, ArrowDown: { x: 0, y: 1 }, ArrowLeft: { x: -1, y: 0 } };

/** @type {Record<Kind, Kind>} */
const NEXT_KIND = { pawn: "horizontal", horizontal: "vertical", vertical: "pawn" };

const board = element("board");

/** @type {Spot | null} */
let aimed = null;

/** Whether the last press was a finger's, which cannot hover and so confirms its walls. */
let touching = false;

/**
 * @param {Spot | null} spot
 * @param {Parameters<typeof preview>[1] & {confirm?: boolean}} options
 */
function aim(spot, options = {}) {
  aimed = spot;
  preview(spot, options);
  board.classList.toggle("aiming", !!spot && !spot.refusal);
  board.classList.toggle("refusing", !!spot?.refusal && spot.kind !== "pawn");
  element("confirm").hidden = !options.confirm;
  Object.assign(button("place-wall"), { textContent: `Place ${spot?.name}`, disabled: !!spot?.refusal });
}

/** Plays the move, or shows why not. */
function attempt(/** @type {Spot} */ spot, cursor = false) {
  if (spot.refusal) aim(spot, { insist: true, cursor });
  else play(spot.name);
}

/**
 * @param {Kind} kind
 * @param {Point} point
 */
function nearest(kind, point) {
  return scene.geometry.nearest(scene.view.spots.filter((spot) => spot.kind === kind), point);
}

/** The square or wall slot that a pointer means. */
function spotUnder(/** @type {MouseEvent} */ event) {
  const { geometry, view } = scene;
  const frame = board.getBoundingClientRect();
  const scale = geometry.width / frame.width;
  const point = { x: (event.clientX - frame.left) * scale, y: (event.clientY - frame.top) * scale };
  if (Math.min(point.x, point.y, geometry.width - point.x, geometry.height - point.y) < MARGIN) return null;

  const square = nearest("pawn", point);
  if (view.players[view.to_move - 1].walls_left === 0) return square;
  const [flat, upright] = [nearest("horizontal", point), nearest("vertical", point)].sort(
    (a, b) => Number(geometry.liesFlat(b.kind)) - Number(geometry.liesFlat(a.kind)),
  );
  const post = geometry.centre(flat);
  const [offFlat, offUpright] = [Math.abs(point.y - post.y), Math.abs(point.x - post.x)];
  if (Math.min(offFlat, offUpright) > PITCH / 2 - (square.refusal ? REACH.other : REACH.step)) return square;
  // Where grooves cross, a wall keeps its direction, so that it slides along without flickering.
  const crossing = Math.max(offFlat, offUpright) < PITCH / 2 - REACH.other;
  if (crossing && aimed && aimed.kind !== "pawn") return aimed.kind === flat.kind ? flat : upright;
  return offFlat < offUpright ? flat : upright;
}

function hover(/** @type {PointerEvent} */ event) {
  if (event.pointerType === "touch" || !mayMove()) return;
  const spot = spotUnder(event);
  if (spot !== aimed) aim(spot);
}

function click(/** @type {MouseEvent} */ event) {
  const spot = mayMove() ? spotUnder(event) : null;
  if (!spot) aim(null);
  else if (touching && spot.kind !== "pawn" && (spot !== aimed || spot.refusal)) aim(spot, { insist: true, confirm: true });
  else attempt(spot);
}

function rotate() {
  if (!aimed) return;
  const across = nearest(aimed.kind === "vertical" ? "horizontal" : "vertical", scene.geometry.centre(aimed));
  aim(across, { insist: true, confirm: true });
}

/** The mover's pawn, where the cursor starts. */
const home = () => spotOf(scene.view.players[scene.view.to_move - 1].pawn);

/** Starts afresh, with the cursor showing if the board has the keys. */
function reset() {
  aim(document.activeElement === board && mayMove() ? home() : null, { cursor: true });
}

function press(/** @type {KeyboardEvent} */ event) {
  if (event.key === "Escape") board.blur();
  if (!mayMove() || event.ctrlKey || event.metaKey || event.altKey) return;
  const spot = aimed ?? home();
  const { x, y } = scene.geometry.centre(spot);
  const arrow = ARROWS[event.key];
  if (arrow) aim(nearest(spot.kind, { x: x + arrow.x * PITCH, y: y + arrow.y * PITCH }), { cursor: true });
  else if (event.key.toLowerCase() === "w") aim(nearest(NEXT_KIND[spot.kind], { x: x + 1, y: y - 1 }), { cursor: true });
  else if (event.key === "Enter" || event.key === " ") attempt(spot, true);
  else return;
  event.preventDefault();
}

function type(/** @type {SubmitEvent} */ event) {
  event.preventDefault();
  const field = input("typed-move");
  const name = field.value.trim().toLowerCase();
  const spot = scene.spots.get(name);
  if (!mayMove()) return callOut(scene.view.winner ? "The game is over" : "It is not your turn");
  if (!spot) return callOut(`“${name}” is no square or wall of this board`);
  if (!spot.refusal) field.value = "";
  attempt(spot);
}

export function setUpAiming() {
  board.addEventListener("pointermove", hover);
  board.addEventListener("pointerdown", (event) => (touching = event.pointerType === "touch"));
  board.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && reset());
  // A click leaves the focus off the board, so that the arrow keys still step through the game.
  board.addEventListener("mousedown", (event) => event.preventDefault());
  board.addEventListener("click", click);
  board.addEventListener("keydown", press);
  board.addEventListener("focus", reset);
  board.addEventListener("blur", reset);
  button("rotate-wall").onclick = rotate;
  button("cancel-wall").onclick = reset;
  button("place-wall").onclick = () => aimed && attempt(aimed);
  element("typed").onsubmit = type;
  input("show-paths").onchange = reset;
  onScene(reset);
}
