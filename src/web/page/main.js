// Starts the page, and owns what belongs to no one part: tabs, theme and shortcuts.

/** @import { Menu } from "./types.js" */
/** @import { Place } from "./session.js" */
import { fromAddress } from "./address.js";
import { setUpAiming } from "./aim.js";
import { setUpAnalysis } from "./analysis.js";
import * as api from "./api.js";
import { button, element, find, input } from "./dom.js";
import { setUpExchange } from "./exchange.js";
import { setUpMoves } from "./moves.js";
import { setUpNewGame } from "./newgame.js";
import { setUpNotes } from "./notes.js";
import { drawPieces } from "./pieces.js";
import { setUpPlay } from "./play.js";
import { setUpRecords } from "./records.js";
import { setUpReview } from "./review.js";
import { HUMAN, complain, go, onScene, scene, visit } from "./session.js";
import { drawTable } from "./table.js";

/** @type {Record<string, string | undefined>} The control that each key presses. */
const SHORTCUTS = {
  arrowleft: "back", arrowright: "next", home: "first", end: "last",
  u: "undo", h: "hint", p: "show-paths", r: "run", t: "turn", "?": "open-help",
};

/** @type {Record<string, string | undefined>} The control that each key hands the keyboard to. */
const FOCUSES = { b: "board", m: "typed-move" };

const tabs = [...document.querySelectorAll("nav button")].filter((tab) => tab instanceof HTMLButtonElement);

function shortcut(/** @type {KeyboardEvent} */ event) {
  const typing = event.target === input("typed-move");
  if (typing && event.key === "Escape") input("typed-move").blur();
  if (typing || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (scene.mode === "records" || document.querySelector("dialog[open]")) return;
  const [pressed, focused] = [SHORTCUTS, FOCUSES].map((keys) => keys[event.key.toLowerCase()]);
  if (pressed && !element(pressed).hidden) element(pressed).click();
  if (focused) element(focused).focus();
  if (pressed || focused) event.preventDefault();
}

function setUpTheme() {
  const root = document.documentElement;
  button("theme").onclick = () => {
    const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = dark ? "light" : "dark";
    localStorage.setItem("theme", root.dataset.theme);
  };
  root.dataset.theme = localStorage.getItem("theme") ?? "";
}

function showMode() {
  // Paths belong to analysis and would spoil a game, though either view can switch them.
  if (document.body.dataset.mode !== scene.mode) input("show-paths").checked = scene.mode === "analyse";
  document.body.dataset.mode = scene.mode;
  for (const tab of tabs) tab.ariaCurrent = String(tab.dataset.tab === scene.mode);
}

/** Shows what the address asks for. With none, or a bad one, shows the game that the server offers. */
async function followAddress(/** @type {Menu} */ menu) {
  const seats = [HUMAN, ...Array(menu.game.rules.players - 1).fill(menu.usual_opponent)];
  /** @type {Place} */
  const offered = { ...fromAddress(""), mode: menu.files.length ? "records" : "play", game: menu.game, ply: menu.game.moves.length, seats };
  const place = location.hash.length > 1 ? fromAddress(location.hash) : offered;
  if (place.mode === "records" && menu.files.length === 0) place.mode = "analyse";
  try {
    await visit(place);
  } catch (error) {
    await visit(offered, { remember: true });
    complain(error);
  }
}

async function start() {
  const menu = await api.menu();
  for (const draw of [showMode, drawTable, drawPieces]) onScene(draw);
  for (const setUp of [setUpAiming, setUpPlay, setUpNotes, setUpMoves, setUpAnalysis, setUpReview]) setUp();
  for (const setUp of [setUpNewGame, setUpExchange, setUpRecords]) setUp(menu);

  for (const tab of tabs) tab.onclick = () => go({ mode: /** @type {Place["mode"]} */ (tab.dataset.tab) });
  for (const closer of document.querySelectorAll("[data-close]")) closer.addEventListener("click", () => closer.closest("dialog")?.close());
  button("open-help").onclick = () => find("help-dialog", HTMLDialogElement).showModal();
  element("trouble").onclick = () => (element("trouble").hidden = true);

  await followAddress(menu);
  document.addEventListener("keydown", shortcut);
  window.addEventListener("popstate", () => go(fromAddress(location.hash)));
}

start().catch(complain);
// Last, because it throws in a browser that forbids storage.
setUpTheme();
