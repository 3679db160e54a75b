// The move that is about to be played, whichever way it is chosen, and the bar that confirms a finger's.

/** @import { Kind, Spot } from "./types.js" */
/** @import { Point } from "./geometry.js" */
import { play } from "./actions.js";
import * as api from "./api.js";
import { button, element, input } from "./dom.js";
import { callOut, preview } from "./preview.js";
import { isLive, mayMove, scene } from "./session.js";
import { reason } from "./words.js";

export const board = element("board");

/** @type {Spot | null} */
export let aimed = null;

/**
 * @param {Spot | null} spot
 * @param {Parameters<typeof preview>[1]} [options]
 */
export function aim(spot, options) {
  aimed = spot;
  preview(spot, options);
  board.classList.toggle("aiming", !!spot && !spot.refusal);
  board.classList.toggle("refusing", !!spot?.refusal && spot.kind !== "pawn");
  element("confirm").hidden = true;
}

/** Plays the move, or shows why not. */
export function attempt(/** @type {Spot} */ spot, cursor = false) {
  if (spot.refusal) aim(spot, { insist: true, cursor });
  else play(spot.name);
}

/**
 * @param {Kind} kind
 * @param {Point} point
 */
export function nearest(kind, point) {
  return scene.geometry.nearest(scene.view.spots.filter((spot) => spot.kind === kind), point);
}

/**
 * Shows a move, and waits to have it confirmed.
 * @param {Spot} spot
 * @param {Spot} square The square that may have been meant instead.
 */
export function propose(spot, square) {
  aim(spot, { insist: true });
  const hidden = spot.kind === "pawn";
  const rotate = () => propose(nearest(spot.kind === "vertical" ? "horizontal" : "vertical", scene.geometry.centre(spot)), square);
  Object.assign(button("rotate-wall"), { hidden, onclick: rotate });
  Object.assign(button("place-wall"), { hidden, textContent: `Place ${spot.name}`, disabled: !!spot.refusal, onclick: () => attempt(spot) });
  Object.assign(button("take-step"), { hidden: !!square.refusal, textContent: `Step to ${square.name}`, onclick: () => attempt(square) });
  element("confirm").hidden = false;
}

function whyNoMove() {
  if (scene.view.winner) return "The game is over";
  return isLive() ? "It is not your turn" : "The board does not show the position to move in";
}

async function playTyped() {
  const [field, shown] = [input("typed-move"), scene];
  const text = field.value.replaceAll(/\s/g, "").toLowerCase();
  if (!mayMove()) return callOut(whyNoMove());
  const spot = scene.spots.get(text);
  if (spot?.refusal) return attempt(spot);
  // The server knows the other spellings, and when a player may pass.
  const move = spot?.name ?? (await api.view({ ...scene.here, moves: [...scene.path, text] })).game.moves[shown.ply];
  if (scene !== shown) return;
  field.value = "";
  play(move);
}

export function setUpAiming() {
  button("cancel-wall").onclick = () => aim(null);
  element("typed").onsubmit = (event) => {
    event.preventDefault();
    playTyped().catch((error) => callOut(reason(error)));
  };
}
