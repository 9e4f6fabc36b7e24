// The box in which a position is asked about, with an example that fits the game.

import { Channel } from "./api.js";
import { find } from "./dom.js";
import { state, update } from "./state.js";

/** @typedef {{position: string, coords?: string[], sums: boolean}} Example */

const box = find("position", HTMLInputElement);
/** @type {Channel<Example>} */
const channel = new Channel("position");

/** @param {Example} example */
function placeholder({ position, coords, sums }) {
  const names = coords?.join(",") ?? "A position";
  if (!position) return names;
  const isHeap = /^\d+$/.test(position);
  if (!isHeap) return `${names}, such as ${position}`;
  return `${names}, such as ${position} or 10^15${sums ? `, or a sum: ${position} + 7` : ""}`;
}

/** Sets the box from the state. */
export function showAskBox() {
  const text = state.asking || state.position;
  if (box.value !== text) box.value = text;
  channel.ask(
    { rules: state.rules },
    (example) => (box.placeholder = placeholder(example)),
    () => (box.placeholder = "A position"), // the table reports what is wrong with the rules
  );
}

/** @param {() => void} asked is called once the state holds a new position */
export function onAsk(asked) {
  box.addEventListener("input", () => update({ asking: box.value }));
  find("ask", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    update({ position: box.value, asking: "", moves: "", undone: "" });
    asked();
  });
}
