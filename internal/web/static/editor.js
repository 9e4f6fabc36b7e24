// The rule editor: its coloured text, and the mark on a faulty line.

/** @import {Problem} from "./api.js" */
import { colourLine } from "./colour.js";
import { find, notice } from "./dom.js";
import { indent, type } from "./indent.js";

const input = find("rules", HTMLTextAreaElement);
const colouredView = find("highlight", HTMLElement);
const problemView = find("rules-problem", HTMLElement);

/**
 * What each call blames on a line of the present rules. One call may succeed where another, which
 * reaches later positions, does not.
 * @type {Map<string, Problem>}
 */
const faults = new Map();

function drawFault() {
  const [fault] = faults.values();
  const lines = colouredView.children;
  colouredView.querySelector(".faulty")?.classList.remove("faulty");
  if (fault?.line) lines[Math.min(fault.line, lines.length) - 1].classList.add("faulty");
  input.ariaInvalid = String(Boolean(fault));
  problemView.replaceChildren(...(fault ? [notice(fault)] : []));
}

/** Colours rules that have changed, and forgets the faults of the old ones. */
export function highlight() {
  const lines = document.createDocumentFragment();
  for (const line of input.value.split("\n")) lines.append(colourLine(line));
  colouredView.replaceChildren(lines);
  faults.clear();
  drawFault();
}

/**
 * Marks the line that a call blames, or takes away the mark of that call.
 * @param {string} call @param {Problem} [problem]
 */
export function markFault(call, problem) {
  if (problem?.line) faults.set(call, problem);
  else faults.delete(call);
  drawFault();
}

/** Replaces the rules as if by typing, so that the browser's Undo brings the old ones back. @param {string} rules */
export function retype(rules) {
  input.inputMode = "none"; // or a phone would raise its keyboard
  input.focus({ preventScroll: true });
  input.select();
  type(rules);
  input.setSelectionRange(0, 0);
  input.addEventListener("pointerdown", () => (input.inputMode = ""), { once: true });
}

input.addEventListener("keydown", (event) => indent(input, event));
