// The buttons that step through the game.

import { goTo, goToEnd, stepBack, stepForward, undo, undoTarget } from "./actions.js";
import { button } from "./dom.js";
import { go, onScene, scene } from "./session.js";
import { onward } from "./tree.js";

const REPLAY_STEP_MS = 700;

/** The timer of a running replay. */
let replay = 0;

function setReplaying(/** @type {boolean} */ running) {
  clearInterval(replay);
  replay = running ? window.setInterval(stepForward, REPLAY_STEP_MS) : 0;
  button("run").ariaPressed = String(running);
}

function toggleReplay() {
  if (!replay && scene.ply === scene.line.length) goTo([], 0);
  setReplaying(!replay);
}

function show() {
  const { line, ply, mode } = scene;
  button("first").disabled = button("back").disabled = ply === 0;
  button("next").disabled = ply === onward(scene).length;
  button("last").disabled = ply === line.length;
  button("run").disabled = line.length === 0;
  button("undo").disabled = undoTarget() < 0;
  if (ply === line.length || mode === "records" || mode === "retry") setReplaying(false);
}

export function setUpSteps() {
  button("first").onclick = () => goTo([], 0);
  button("back").onclick = stepBack;
  button("next").onclick = stepForward;
  button("last").onclick = goToEnd;
  button("run").onclick = toggleReplay;
  button("undo").onclick = undo;
  button("turn").onclick = () => go({ turns: (scene.turns + 4 / scene.view.players.length) % 4 });
  onScene(show);
}
