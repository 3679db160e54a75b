// Choosing a move on the board by keys.

/** @import { Kind } from "./types.js" */
/** @import { Point } from "./geometry.js" */
import { aim, aimed, attempt, board, nearest } from "./aim.js";
import { input } from "./dom.js";
import { PITCH } from "./geometry.js";
import { mayMove, onScene, scene, spotOf } from "./session.js";

/** @type {Record<string, Point | undefined>} */
const ARROWS = { arrowup: { x: 0, y: -1 }, arrowright: { x: 1, y: 0 }, arrowdown: { x: 0, y: 1 }, arrowleft: { x: -1, y: 0 } };

/** @type {Record<Kind, Kind>} */
const NEXT_KIND = { pawn: "horizontal", horizontal: "vertical", vertical: "pawn" };

/** @type {{kind: Kind, square: Point}} A wall lies at the square's upper right corner. Only the arrows move the square. */
let cursor;

const offset = () => (cursor.kind === "pawn" ? 0 : PITCH / 2);
const spotAt = (/** @type {Point} */ { x, y }) => nearest(cursor.kind, { x: x + offset(), y: y - offset() });

/** Shows the cursor if the board has the keys, and otherwise nothing. */
export function rest() {
  aim(document.activeElement === board && mayMove() ? spotAt(cursor.square) : null, { cursor: true });
}

/** Puts the cursor on the mover's pawn. */
function reset() {
  const { view, geometry } = scene;
  cursor = { kind: "pawn", square: geometry.centre(spotOf(view.players[view.to_move - 1].pawn)) };
  rest();
}

function move(/** @type {Point} */ arrow) {
  const from = scene.geometry.centre(spotAt(cursor.square));
  const to = scene.geometry.centre(nearest(cursor.kind, { x: from.x + arrow.x * PITCH, y: from.y + arrow.y * PITCH }));
  cursor.square = { x: to.x - offset(), y: to.y + offset() };
}

function press(/** @type {KeyboardEvent} */ event) {
  const key = event.key.toLowerCase();
  if (key === "escape") board.blur();
  const [arrow, plays] = [ARROWS[key], key === "enter" || key === " "];
  if (!(arrow || plays || key === "w") || event.ctrlKey || event.metaKey || event.altKey) return;
  // These keys are the cursor's even while it waits, or an early arrow would step through the game.
  event.preventDefault();
  if (!mayMove()) return;
  // The mouse may be showing another move.
  if (plays && aimed === spotAt(cursor.square)) return attempt(aimed, true);
  if (arrow) move(arrow);
  if (key === "w") cursor.kind = NEXT_KIND[cursor.kind];
  rest();
}

export function setUpCursor() {
  board.addEventListener("keydown", press);
  board.addEventListener("focus", reset);
  board.addEventListener("blur", rest);
  input("show-paths").onchange = rest;
  onScene(reset);
}
