// Starts the page, and owns what belongs to no one part: tabs, theme and shortcuts.

/** @import { Place } from "./session.js" */
import { restore, switchTo } from "./actions.js";
import { fromAddress, toAddress } from "./address.js";
import { setUpAiming } from "./aim.js";
import { setUpAnalysis } from "./analysis.js";
import { setUpDoubleClicks } from "./clicks.js";
import { setUpCursor } from "./cursor.js";
import { button, element, find, input } from "./dom.js";
import { setUpExchange } from "./exchange.js";
import { setUpMoves } from "./moves.js";
import { setUpNewGame } from "./newgame.js";
import { drawPieces } from "./pieces.js";
import { setUpPlay } from "./play.js";
import { setUpPointer } from "./pointer.js";
import { setUpRecords } from "./records.js";
import { setUpRetry } from "./retry.js";
import { setUpReview } from "./review.js";
import { HUMAN, menu, onScene, refreshMenu, scene, visit } from "./session.js";
import { setUpSteps } from "./steps.js";
import { drawTable } from "./table.js";
import { Offline, onConnection } from "./transport.js";
import { treeOf } from "./tree.js";
import { complain, dismiss } from "./trouble.js";
import { setUpVerdicts } from "./verdict.js";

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
  if (!scene || scene.mode === "records" || document.querySelector("dialog[open]")) return;
  const [pressed, focused] = [SHORTCUTS, FOCUSES].map((keys) => keys[event.key.toLowerCase()]);
  if (pressed && element(pressed).checkVisibility()) element(pressed).click();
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
  if (document.body.dataset.mode !== scene.mode) {
    // Paths belong to analysis and would spoil a game, though either view can switch them.
    input("show-paths").checked = scene.mode === "analyse";
    scrollTo(0, 0);
  }
  document.body.dataset.mode = scene.mode;
  for (const tab of tabs) tab.ariaCurrent = String(tab.dataset.tab === (scene.mode === "retry" ? "analyse" : scene.mode));
  element("records-tab").hidden = menu.files.length === 0;
}

/** @returns {Place} The game that the server offers. */
function offered() {
  const seats = [HUMAN, ...Array(menu.game.rules.players - 1).fill(menu.usual_opponent)];
  return { ...fromAddress("", []), ...treeOf(menu.game), mode: menu.files.length ? "records" : "play", seats };
}

/** Shows what an address asks for. With a bad one, keeps what is on the screen, or else shows the game on offer. */
async function showPlace(/** @type {string} */ hash) {
  await refreshMenu();
  try {
    await (hash.length > 1 ? restore(fromAddress(hash, menu.files)) : visit(offered()));
  } catch (error) {
    if (!scene && !(error instanceof Offline)) await visit(offered(), { remember: true });
    throw error;
  }
}

let following = Promise.resolve();

/** Addresses are shown one at a time, so that the last one stays. */
function followAddress() {
  const { hash } = location;
  following = following.then(() => showPlace(hash)).catch(complain);
}

/** Takes up whatever was dropped while the server was away, which may be a change of address. */
function resume() {
  if (!scene || location.hash !== toAddress(scene)) followAddress();
  else refreshMenu().then(() => visit({})).catch(complain);
}

// Nothing is shown or can be used before there is a game. First, since what follows measures the page.
onScene(() => (document.body.inert = false));
for (const draw of [showMode, drawTable, drawPieces]) onScene(draw);
for (const setUp of [setUpDoubleClicks, setUpAiming, setUpPointer, setUpCursor, setUpPlay, setUpMoves, setUpSteps]) setUp();
for (const setUp of [setUpAnalysis, setUpReview, setUpVerdicts, setUpRetry, setUpNewGame, setUpExchange, setUpRecords]) setUp();

for (const tab of tabs) tab.onclick = () => switchTo(/** @type {Place["mode"]} */ (tab.dataset.tab));
for (const closer of document.querySelectorAll("[data-close]")) closer.addEventListener("click", () => closer.closest("dialog")?.close());
button("open-help").onclick = () => find("help-dialog", HTMLDialogElement).showModal();
element("trouble").onclick = dismiss;
document.addEventListener("keydown", shortcut);
window.addEventListener("popstate", followAddress);
// The server may have been started again meanwhile, on other files.
window.addEventListener("focus", () => scene && refreshMenu().then(showMode, complain));
onConnection((connected) => (connected ? resume() : complain(new Offline())));
followAddress();
// Last, because it throws in a browser that forbids storage.
setUpTheme();
