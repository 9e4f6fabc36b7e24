// The program that is made from the laws, ready to copy.

import { Channel } from "./api.js";
import { bind } from "./controls.js";
import { copy, find, hint, listing, notice } from "./dom.js";
import { state } from "./state.js";

const codeView = find("code", HTMLElement);
const copyButton = find("copy", HTMLButtonElement);
/** @type {Channel<string>} */
const codeChannel = new Channel("emit", codeView);
let hasLaws = false;

/** @param {HTMLElement} view @param {boolean} ready to be copied */
function setCode(view, ready = false) {
  codeView.replaceChildren(view);
  copyButton.disabled = !ready;
}

/** Takes away the code of earlier rules. */
export function clearCode() {
  hasLaws = false;
  setCode(hint("Code follows once there is a law."));
}

export function showCode() {
  hasLaws = true;
  copyButton.disabled = true;
  codeChannel.ask(
    { rules: state.rules, language: state.language },
    (code) => setCode(listing(code), true),
    (problem) => setCode(notice(problem)),
  );
}

bind("language", () => hasLaws && showCode());
copyButton.addEventListener("click", () => copy(codeView.textContent ?? "", "Code"));
