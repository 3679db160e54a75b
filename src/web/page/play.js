// Playing: whose turn it is, the opponents' replies, and hints.

import { drawAdvice } from "./advice.js";
import * as api from "./api.js";
import { button, dot, element } from "./dom.js";
import { HUMAN, complain, go, isCalledOff, mayMove, nameOf, onScene, play, scene } from "./session.js";
import { counted, reason } from "./words.js";

/** An instant reply is hard to follow. */
const SHORTEST_REPLY_MS = 350;
const HINT_MS = 700;

let searches = new AbortController();

/** Whether the game waits for an opponent's move. */
function opponentToMove() {
  return scene.mode === "play" && scene.ply === scene.game.moves.length && !scene.view.winner && !mayMove();
}

async function reply(/** @type {AbortSignal} */ signal) {
  const pause = new Promise((resolve) => setTimeout(resolve, SHORTEST_REPLY_MS));
  for await (const { best } of api.reply(scene.game, scene.seats[scene.view.to_move - 1], signal)) {
    await pause;
    signal.throwIfAborted();
    play(best);
  }
}

async function hint() {
  button("hint").disabled = true;
  for await (const { best, lines } of api.analysis(scene.game, scene.ply, HINT_MS, searches.signal)) {
    drawAdvice(lines.slice(0, 1));
    element("detail").textContent = `The engine would play ${best}.`;
  }
}

function headline() {
  const { view } = scene;
  const name = nameOf(view.winner ?? view.to_move);
  if (view.winner) return name === "You" ? "You win" : `${name} wins`;
  if (opponentToMove()) return `${name} is thinking`;
  return name === "You" ? "Your move" : `${name} to move`;
}

function detail() {
  const { view, game, ply, mode, seats } = scene;
  if (mode !== "play") return "";
  if (view.winner) return `The game took ${counted(ply, "move")} in all.`;
  if (ply < game.moves.length) return `After move ${ply} of ${game.moves.length}.`;
  if (view.must_pass) return "There is no legal move.";
  const last = view.movers[ply - 1];
  if (last && (seats[last - 1] !== HUMAN || !mayMove())) return `${nameOf(last)} played ${game.moves[ply - 1]}.`;
  if (!mayMove()) return "The game begins.";
  const walls = view.players[view.to_move - 1].walls_left;
  return walls ? "Step to a dot, or put a wall in a groove." : "No walls left: step to a dot.";
}

function show() {
  const { view, mode, mainline } = scene;
  const over = mode === "play" && !!view.winner;
  element("headline").replaceChildren(dot(view.winner ?? view.to_move), headline());
  element("headline").classList.toggle("thinking", opponentToMove());
  element("detail").textContent = detail();
  Object.assign(button("hint"), { hidden: mode !== "play" || over, disabled: !mayMove() });
  button("pass").hidden = !(view.must_pass && mayMove());
  button("again").hidden = button("look-back").hidden = !over;
  button("mainline").hidden = !mainline;
  button("retry").hidden = true;

  searches.abort();
  searches = new AbortController();
  if (opponentToMove()) reply(searches.signal).catch(showFailure);
}

/** Says why the opponent has not moved. */
function showFailure(/** @type {unknown} */ error) {
  if (isCalledOff(error)) return;
  element("headline").replaceChildren(dot(scene.view.to_move), `${nameOf(scene.view.to_move)} cannot move`);
  element("headline").classList.remove("thinking");
  element("detail").textContent = reason(error);
  button("retry").hidden = false;
}

export function setUpPlay() {
  button("hint").onclick = () => hint().catch(complain).finally(() => (button("hint").disabled = !mayMove()));
  button("retry").onclick = show;
  button("pass").onclick = () => play("pass");
  button("look-back").onclick = () => go({ mode: "analyse" });
  button("mainline").onclick = () => go({ ...scene.mainline, mainline: null });
  button("again").onclick = () => go({ game: { ...scene.game, moves: [] }, ply: 0, mainline: null }, { remember: true });
  onScene(show);
}
