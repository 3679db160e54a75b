// Playing: whose turn it is, the opponents' replies, and hints.

import { begin, extend, goTo, play, promote, switchTo } from "./actions.js";
import { drawAdvice } from "./advice.js";
import * as api from "./api.js";
import { button, dot, element } from "./dom.js";
import { notes } from "./notes.js";
import { isAtEnd, isLive, mayMove, moverAt, nameOf, onScene, scene, wanted } from "./session.js";
import { isSame, lineNumber, shared } from "./tree.js";
import { complain, failure, isCalledOff } from "./trouble.js";
import { counted } from "./words.js";

/** An instant reply is hard to follow. */
const SHORTEST_REPLY_MS = 350;
const HINT_MS = 700;

let searches = new AbortController();

/** @type {string[]} The game after the last reply. Any other move may have been tried by hand, whoever has that seat. */
let replied = [];

const opponentToMove = () => isLive() && !mayMove();

async function reply(/** @type {AbortSignal} */ signal) {
  const pause = () => new Promise((resolve) => setTimeout(resolve, SHORTEST_REPLY_MS));
  const [{ value: answer }] = await Promise.all([api.reply(scene.here, scene.seats[scene.view.to_move - 1], signal).next(), pause()]);
  // A change of scene that is under way either calls this reply off, or fails and leaves it due.
  while (wanted !== scene && !signal.aborted) await pause();
  signal.throwIfAborted();
  if (!answer) throw new Error("the engine gave no move");
  replied = [...scene.path, answer.best];
  await extend(answer.best);
}

async function hint() {
  button("hint").disabled = true;
  for await (const { best, lines } of api.analysis(scene.here, HINT_MS, searches.signal)) {
    drawAdvice(lines.slice(0, 1));
    element("detail").textContent = `The engine would play ${best}.`;
  }
}

/** @returns {[number, string]} Whose colour it has, or 0, and its text. */
function headline() {
  const { view, record } = scene;
  const wins = (/** @type {number} */ player) => (nameOf(player) === "You" ? "You win" : `${nameOf(player)} wins`);
  if (view.winner) return [view.winner, wins(view.winner)];
  if (record && isAtEnd()) {
    const result = record.winner ? wins(record.winner) : record.forfeit ? "Game over" : "Draw";
    return [record.winner ?? 0, `${result} (${record.reason})`];
  }
  const name = nameOf(view.to_move);
  if (opponentToMove()) return [view.to_move, `${name} is thinking`];
  return [view.to_move, name === "You" && mayMove() ? "Your move" : `${name} to move`];
}

function detail() {
  const { view, path, ply, mode, record } = scene;
  if (mode !== "play" || (record && isAtEnd())) return notes();
  if (!isAtEnd()) return lineNumber(scene) > 0 ? "This is a variation, and not the game." : "This is an earlier position of the game.";
  if (view.winner) return `The game took ${counted(ply, "move")} in all.`;
  if (view.must_pass) return "There is no legal move.";
  if (ply > 0 && isSame(path, replied)) return `${nameOf(moverAt(ply - 1))} played ${path[ply - 1]}.`;
  if (!mayMove()) return ply > 0 ? `The last move was ${path[ply - 1]}.` : "The game begins.";
  const walls = view.players[view.to_move - 1].walls_left;
  return walls ? "Step to a dot, or put a wall in a groove." : "No walls left: step to a dot.";
}

/** @type {(player: number, text: string, thinking?: boolean) => void} */
function showHeadline(player, text, thinking = false) {
  element("headline").replaceChildren(dot(player), text);
  element("headline").classList.toggle("thinking", thinking);
}

function show() {
  const { view, mode } = scene;
  const playing = mode === "play";
  showHeadline(...headline(), opponentToMove());
  element("detail").textContent = detail();
  Object.assign(button("hint"), { hidden: !isLive(), disabled: !mayMove() });
  button("pass").hidden = !(view.must_pass && mayMove());
  button("again").hidden = button("look-back").hidden = !(playing && isAtEnd() && !isLive());
  button("mainline").hidden = playing ? isAtEnd() : lineNumber(scene) === 0;
  button("play-on").hidden = !playing || isLive() || !!view.winner;

  searches.abort();
  searches = new AbortController();
  if (opponentToMove()) reply(searches.signal).catch(showFailure);
}

/** Says why the opponent has not moved. */
function showFailure(/** @type {unknown} */ error) {
  if (isCalledOff(error) || !opponentToMove()) return;
  showHeadline(scene.view.to_move, `${nameOf(scene.view.to_move)} cannot move`);
  element("detail").replaceChildren(failure(error, show));
}

export function setUpPlay() {
  button("hint").onclick = () => hint().catch(complain).finally(() => (button("hint").disabled = !mayMove()));
  button("pass").onclick = () => play("pass");
  button("look-back").onclick = () => switchTo("analyse");
  button("mainline").onclick = () => goTo(scene.game.moves, scene.mode === "play" ? Infinity : shared(scene.game.moves, scene.path));
  button("play-on").onclick = () => promote(scene.path);
  button("again").onclick = () => begin({ ...scene.game, moves: [] }, {}).catch(complain);
  onScene(show);
}
