// Small builders of page elements. Strings always become text nodes, never markup.

/** @import {Basis, Problem} from "./api.js" */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** @param {(Node | string)[]} children */
export function hint(...children) {
  return make("p", "hint", ...children);
}

/** @param {string} text that can be scrolled by keyboard */
export function listing(text) {
  const pre = make("pre", "", text);
  pre.tabIndex = 0;
  return pre;
}

/** Says how a result is known, by words and shape as well as colour. @param {Basis} basis */
export function badge({ evidence, checked_to }) {
  const checked = `? checked${checked_to ? ` to ${checked_to}` : ""}, not proved`;
  return make("span", `badge ${evidence}`, { checked, proved: "✓ proved" }[evidence] ?? evidence);
}

/** @param {Problem} problem */
export function notice({ message, unknown }) {
  return make("p", unknown ? "problem unknown" : "problem", make("strong", "", unknown ? "Unknown: " : "Error: "), message);
}

const toastTime = 2500; // milliseconds
let toastTimer = 0;

/** Shows a message for a moment. @param {string} message */
export function toast(message) {
  const view = find("toast", HTMLElement);
  view.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => view.replaceChildren(), toastTime);
}

/** @param {string} text @param {string} what names the text in the confirmation */
export async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    toast(`${what} copied`);
  } catch {
    toast("The browser refused to copy; select the text and copy it by hand");
  }
}
