// The dialog that takes games in and hands them out.

import { begin, restore } from "./actions.js";
import { fromAddress, toAddress } from "./address.js";
import * as api from "./api.js";
import { button, element, find, html, select } from "./dom.js";
import { RuleFields } from "./fields.js";
import { menu, onScene, scene } from "./session.js";
import { lineNumber } from "./tree.js";
import { capitalised, reason } from "./words.js";

const dialog = find("exchange-dialog", HTMLDialogElement);
const pasted = find("pasted", HTMLTextAreaElement);
const fields = new RuleFields("paste-rules");
const [pasteNotation, copyNotation] = [select("paste-notation"), select("copy-notation")];

/** A link to this page, on any server. A comment in a list of moves has no such fields. */
const LINK = /^\S*?(#(?:\S*&)?(?:view|board|moves|position)=\S*)$/;

function showError(/** @type {unknown} */ error) {
  Object.assign(element("paste-error"), { textContent: reason(error) }).scrollIntoView({ block: "nearest" });
}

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
    await navigator.clipboard.writeText(text).then(() => (copy.textContent = "Copied"), () => (copy.textContent = "Selected"));
  };
  return html("div", {}, html("span", {}, label), field, copy);
}

async function fillCopies() {
  const [shown, notation, copies] = [scene, copyNotation.value, element("copies")];
  // The link needs no server. The rest is left out until it is known to be this game's.
  const link = copyRow("Link", new URL(toAddress(shown), location.href).href);
  copies.replaceChildren(link);
  const games = [shown.game, shown.here, { ...shown.game, moves: shown.line }];
  const [main, here, line] = await Promise.all(games.map((game) => api.write(game, notation)));
  const variation = lineNumber(shown) > 0 ? [copyRow("Variation", line.game)] : [];
  // If a later call has taken the link away, this adds nothing.
  link.before(copyRow("Game", main.game), ...variation, copyRow("Position", here.position));
}

/** A pasted text is read as the dialog says, and inherits nothing unseen from the last game or the last copy. */
function open() {
  const options = () => menu.notations.map((name) => html("option", { value: name }, name === "qtp" ? "QTP" : capitalised(name)));
  pasteNotation.replaceChildren(...options());
  if (copyNotation.length === 0) copyNotation.append(...options());
  fields.rules = { ...scene.game.rules, walls: null };
  element("paste-error").textContent = "";
  dialog.showModal();
  fillCopies().catch(showError);
}

async function loadText() {
  const reading = await api.read(pasted.value, fields.rules, pasteNotation.value);
  if ("game" in reading) return begin(reading.game, { mode: "analyse", seats: [], turns: 0 });
  pasted.focus();
  if (reading.selection) pasted.setSelectionRange(...reading.selection);
  throw new Error(reading.problem);
}

async function load() {
  const [, hash] = LINK.exec(pasted.value.trim()) ?? [];
  await (hash ? restore(fromAddress(hash, menu.files), { remember: true }) : loadText());
  pasted.value = "";
  dialog.close();
}

export function setUpExchange() {
  const refill = () => dialog.open && fillCopies().catch(showError);
  copyNotation.onchange = refill;
  onScene(refill);
  button("open-exchange").onclick = open;
  element("exchange-form").onsubmit = (event) => {
    event.preventDefault();
    load().catch(showError);
  };
  document.addEventListener("paste", (event) => {
    if (!scene || document.querySelector("dialog[open], input:focus")) return;
    event.preventDefault();
    pasted.value = event.clipboardData?.getData("text") ?? "";
    open();
  });
}
