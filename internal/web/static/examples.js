// The menu of examples.

import { retryPause } from "./api.js";
import { find, make, notice } from "./dom.js";
import { retype } from "./editor.js";
import { forgetGame, remember, state, update } from "./state.js";

/** @typedef {{title: string, rules: string, input?: string}} Example */

const menu = find("examples", HTMLSelectElement);
const noteView = find("examples-note", HTMLElement);
/** @type {Example[]} */
let examples = [];

/** Fills the menu, trying until that succeeds, and returns the first example. */
export async function loadExamples() {
  while (!examples.length) {
    try {
      const response = await fetch("api/examples");
      if (!response.ok) throw new Error(response.statusText);
      examples = await response.json();
    } catch {
      noteView.replaceChildren(notice({ message: "the examples did not load; type rules of your own, or wait" }));
      await new Promise((resume) => setTimeout(resume, retryPause));
    }
  }
  menu.append(...examples.map(({ title }) => new Option(title)));
  nameExample();
  return examples[0];
}

/** Makes the menu name the example that the rules are, if they are one. */
export function nameExample() {
  menu.selectedIndex = 1 + examples.findIndex(({ rules }) => rules === state.rules);
  if (examples.length) noteView.replaceChildren();
}

/** @param {() => void} chosen is called once the state holds an example */
export function onExample(chosen) {
  menu.addEventListener("change", async () => {
    const example = examples[menu.selectedIndex - 1];
    if (!example) return nameExample();
    const replacesOwn = state.rules.trim() && !examples.some(({ rules }) => rules === state.rules);
    await remember();
    // Typing would take the focus from someone who is going through the menu by its arrow keys.
    if (replacesOwn) retype(example.rules);
    forgetGame();
    update({ rules: example.rules, input: example.input ?? "" });
    chosen();
    if (replacesOwn) offerUndo();
  });
}

function offerUndo() {
  const button = make("button", "", "Undo");
  button.addEventListener("click", () => history.back());
  noteView.replaceChildren(make("p", "hint", "The example has replaced your rules. ", button));
}
