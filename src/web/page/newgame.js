// The dialog that starts a game.

/** @import { Menu } from "./types.js" */
import * as api from "./api.js";
import { button, dot, element, find, html, input, select } from "./dom.js";
import { turnsToFace } from "./geometry.js";
import { HUMAN, scene, visit } from "./session.js";
import { capitalised, reason } from "./words.js";

const dialog = find("new-dialog", HTMLDialogElement);
const [players, keep] = [select("new-players"), input("new-keep")];
const [width, height, walls] = ["new-width", "new-height", "new-walls"].map(input);

const chosenSeats = () => [...element("new-seats").querySelectorAll("select")].map((seat) => seat.value);

/**
 * @param {Menu} menu
 * @param {string[]} seats Those to keep.
 */
function fillSeats({ opponents, usual_opponent: usual }, seats) {
  /** @type {(label: string, level: boolean) => HTMLElement} */
  const group = (label, level) => {
    const members = opponents.filter((opponent) => opponent.level === level);
    return html("optgroup", { label }, ...members.map(({ name, about }) => html("option", { value: name, title: about }, level ? capitalised(name) : name)));
  };
  const rows = Array.from({ length: Number(players.value) }, (_, index) => {
    const seat = html("select", {}, html("option", { value: HUMAN }, "A person at this screen"), group("Levels", true), group("Agents", false));
    seat.value = seats[index] ?? usual;
    return html("label", {}, dot(index + 1), `Player ${index + 1}`, seat);
  });
  element("new-seats").replaceChildren(...rows);
}

/** Shows the rules of the game on the board. */
function fillRules(/** @type {Menu} */ menu, /** @type {string[]} */ seats) {
  const { rules } = scene.game;
  [players.value, width.value, height.value, walls.value] = [rules.players, rules.width, rules.height, rules.walls].map(String);
  for (const field of [players, width, height, walls]) field.disabled = keep.checked;
  fillSeats(menu, seats);
}

async function start() {
  const seats = chosenSeats();
  const rules = { players: Number(players.value), width: width.valueAsNumber, height: height.valueAsNumber, walls: walls.value ? walls.valueAsNumber : null };
  const game = keep.checked ? { ...scene.game, moves: scene.game.moves.slice(0, scene.ply) } : { rules, position: null, moves: [] };
  const view = await api.view(game, 0);
  const turns = turnsToFace(view.players[Math.max(seats.indexOf(HUMAN), 0)].goal);
  await visit({ mode: "play", game, ply: game.moves.length, seats, names: [], record: null, turns, mainline: null }, { remember: true });
  dialog.close();
}

export function setUpNewGame(/** @type {Menu} */ menu) {
  button("open-new").onclick = () => {
    keep.checked = false;
    element("new-error").textContent = "";
    fillRules(menu, scene.names.length ? [HUMAN] : scene.seats);
    dialog.showModal();
  };
  keep.onchange = () => fillRules(menu, chosenSeats());
  // The old board's number of walls would not suit the new one.
  width.oninput = height.oninput = players.oninput = () => (walls.value = "");
  players.onchange = () => fillSeats(menu, chosenSeats());
  element("new-form").onsubmit = (event) => {
    event.preventDefault();
    start().catch((error) => (element("new-error").textContent = reason(error)));
  };
}
