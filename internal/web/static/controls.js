// The controls that each edit one entry of the state, and have its key as their id.

/** @import {State} from "./state.js" */
import { find } from "./dom.js";
import { state, update } from "./state.js";

/** @type {Set<keyof State>} */
const bound = new Set();

/** @param {string} id */
export function control(id) {
  return /** @type {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} */ (find(id, HTMLElement));
}

/** Keeps what is typed in a control in the state. @param {keyof State} key @param {() => void} [changed] */
export function bind(key, changed) {
  bound.add(key);
  control(key).addEventListener("input", () => {
    update({ [key]: control(key).value });
    changed?.();
  });
}

/** Sets every bound control from the state. */
export function fillControls() {
  for (const key of bound) {
    if (control(key).value !== state[key]) control(key).value = state[key];
  }
}
