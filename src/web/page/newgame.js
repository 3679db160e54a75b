// The dialog that starts a game.

/** @import { Game, Opponent } from "./types.js" */
import { begin } from "./actions.js";
import * as api from "./api.js";
import { button, dot, element, find, html, input } from "./dom.js";
import { RuleFields } from "./fields.js";
import { turnsToFace } from "./geometry.js";
import { HUMAN, menu, refreshMenu, scene, titleOf } from "./session.js";
import { Offline } from "./transport.js";
import { complain } from "./trouble.js";
import { capitalised, reason } from "./words.js";

const dialog = find("new-dialog", HTMLDialogElement);
const fields = new RuleFields("new-rules");
const keep = input("new-keep");

const chosenSeats = () => [...element("new-seats").querySelectorAll("select")].map((seat) => seat.value);

/** @param {Opponent} opponent */
function option({ name, about, level }) {
  const text = level ? [`Level ${level.number}`, level.word && capitalised(level.word), `rated ${level.rating}`].filter(Boolean).join(" · ") : name;
  return html("option", { value: name, title: capitalised(about) }, text);
}

/** @param {string[]} seats Those to keep. */
function fillSeats(seats) {
  /** @type {(label: string, isLevel: boolean) => HTMLElement} */
  const group = (label, isLevel) => html("optgroup", { label }, ...menu.opponents.filter(({ level }) => !!level === isLevel).map(option));
  const rows = Array.from({ length: fields.rules.players }, (_, index) => {
    const seat = html("select", {}, html("option", { value: HUMAN }, "A person at this screen"), group("Levels", true), group("Agents", false));
    seat.value = seats[index];
    seat.value ||= menu.usual_opponent;
    return html("label", {}, dot(index + 1), `Player ${index + 1}`, seat);
  });
  element("new-seats").replaceChildren(...rows);
}

/** Shows the rules of the game on the board. */
function fillRules(/** @type {string[]} */ seats) {
  fields.rules = scene.game.rules;
  find("new-rules", HTMLFieldSetElement).disabled = keep.checked;
  fillSeats(seats);
}

/** Throws if the opponent cannot play this game. */
async function tryOut(/** @type {Game} */ game, /** @type {string} */ opponent) {
  await api.trial(game, opponent).catch((error) => {
    throw error instanceof Offline ? error : new Error(`${titleOf(opponent)} cannot play this game. ${reason(error)}`);
  });
}

async function start() {
  const seats = chosenSeats();
  const game = keep.checked ? scene.here : { rules: fields.rules, position: null, moves: [] };
  const view = await api.view(game);
  if (view.winner) throw new Error("the game on the board is over: step back to the position to go on from");
  for (const seat of new Set(seats)) if (seat !== HUMAN) await tryOut(game, seat);
  const turns = turnsToFace(view.players[Math.max(seats.indexOf(HUMAN), 0)].goal);
  // It may have been cancelled meanwhile.
  if (dialog.open) await begin(game, { mode: "play", seats, turns });
  dialog.close();
}

async function open() {
  await refreshMenu();
  keep.checked = false;
  element("new-error").textContent = "";
  fillRules(scene.names.length ? [HUMAN] : scene.seats);
  dialog.showModal();
}

export function setUpNewGame() {
  button("open-new").onclick = () => open().catch(complain);
  keep.onchange = () => fillRules(chosenSeats());
  fields.players.onchange = () => fillSeats(chosenSeats());
  element("new-form").onsubmit = (event) => {
    event.preventDefault();
    element("new-error").textContent = "";
    start().catch((error) => (element("new-error").textContent = reason(error)));
  };
}
