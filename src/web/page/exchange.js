// The dialog that takes games in and hands them out.

/** @import { Menu } from "./types.js" */
import * as api from "./api.js";
import { button, element, find, html, select } from "./dom.js";
import { scene, visit } from "./session.js";
import { capitalised, reason } from "./words.js";

const dialog = find("exchange-dialog", HTMLDialogElement);
const pasted = find("pasted", HTMLTextAreaElement);
const notation = select("notation");

const showError = (/** @type {unknown} */ error) => (element("paste-error").textContent = reason(error));

/**
 * @param {string} label
 * @param {string} text
 */
function copyRow(label, text) {
  const field = html("textarea", { id: `copy-${label.toLowerCase()}`, readonly: true, rows: 1, "aria-label": label }, text);
  const copy = html("button", { type: "button", "aria-label": `Copy ${label}` }, "Copy");
  copy.onclick = async () => {
    // A page served to another machine has no clipboard, and the selection is then the way.
    field.select();
    if (!navigator.clipboard) return;
    await navigator.clipboard.writeText(text).then(() => (copy.textContent = "Copied"), showError);
  };
  return html("div", {}, html("span", {}, label), field, copy);
}

async function fillCopies() {
  const { game, position } = await api.write(scene.game, scene.ply, notation.value);
  element("copies").replaceChildren(copyRow("Game", game), copyRow("Position", position), copyRow("Link", location.href));
}

function open() {
  const { width, height, players } = scene.game.rules;
  element("paste-label").textContent = `Paste a game or a position (${width}×${height}, ${players} players)`;
  element("paste-error").textContent = "";
  dialog.showModal();
  fillCopies().catch(showError);
}

async function load() {
  const game = await api.read(pasted.value, scene.game.rules, notation.value);
  await visit({ mode: "analyse", game, ply: game.moves.length, seats: [], names: [], record: null, mainline: null }, { remember: true });
  pasted.value = "";
  dialog.close();
}

export function setUpExchange(/** @type {Menu} */ menu) {
  notation.append(...menu.notations.map((name) => html("option", { value: name }, name === "qtp" ? "QTP" : capitalised(name))));
  notation.onchange = () => fillCopies().catch(showError);
  button("open-exchange").onclick = open;
  element("exchange-form").onsubmit = (event) => {
    event.preventDefault();
    load().catch(showError);
  };
  document.addEventListener("paste", (event) => {
    if (document.querySelector("dialog[open], input:focus")) return;
    event.preventDefault();
    pasted.value = event.clipboardData?.getData("text") ?? "";
    open();
  });
}
