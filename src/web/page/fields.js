// The form fields for a board, its players and their walls.

/** @import { Rules } from "./types.js" */
import { element, html } from "./dom.js";

export class RuleFields {
  players = html("select", {}, html("option", {}, "2"), html("option", {}, "4"));
  width = html("input", { type: "number", min: 2, max: 11, required: true });
  height = html("input", { type: "number", min: 3, max: 11, required: true });
  walls = html("input", { type: "number", min: 0, max: 30, placeholder: "usual" });

  /** @param {string} id The element to put them in. */
  constructor(id) {
    const { players: Players, width: Width, height: Height, walls: Walls } = this;
    element(id).append(...Object.entries({ Players, Width, Height, Walls }).map(([label, field]) => html("label", {}, label, field)));
    // The old board's number of walls would not suit the new one.
    Players.oninput = Width.oninput = Height.oninput = () => (Walls.value = "");
  }

  /** @returns {Rules} */
  get rules() {
    const walls = this.walls.value ? this.walls.valueAsNumber : null;
    return { players: Number(this.players.value), width: this.width.valueAsNumber, height: this.height.valueAsNumber, walls };
  }

  set rules(rules) {
    for (const name of /** @type {const} */ (["players", "width", "height", "walls"])) this[name].value = String(rules[name] ?? "");
  }
}
