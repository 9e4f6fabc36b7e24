// Says how the loading of the engine goes.

import { find, make } from "./dom.js";
import { sizes } from "./sizes.js";

const status = find("engine", HTMLElement);
const bar = make("progress", "");
bar.ariaLabel = "Downloaded";

/** @param {number} fraction */
export function showProgress(fraction) {
  bar.value = fraction;
  if (bar.isConnected) return; // a screen reader would repeat the words
  const megabytes = (sizes.packed / 1e6).toFixed(1);
  status.replaceChildren(make("p", "loading", `Loading the engine (${megabytes} MB)`, bar));
}

export function showReady() {
  status.replaceChildren();
}

/** @param {string} message @param {() => void} retry */
export function showFailure(message, retry) {
  if (status.textContent?.startsWith(message)) return; // so that the button keeps the focus
  const button = make("button", "", "Try again");
  button.addEventListener("click", retry);
  status.replaceChildren(make("p", "problem", message, button));
}
