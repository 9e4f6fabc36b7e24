// The rule editor: highlighting, indentation and the mark on a faulty line.

import { find, make, notice } from "./dom.js";

const input = find("rules", HTMLTextAreaElement);
const keywords = "and assert break continue def elif else for from if import in is lambda not or pass return while True False None";
const token = new RegExp(
  [
    /(?<comment>#.*)/.source,
    /(?<string>"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?)/.source,
    `(?<keyword>\\b(?:${keywords.replaceAll(" ", "|")})\\b)`,
    /(?<number>\d\w*)|(?<call>\w+(?=\())|\w+|[^\w#"']+/.source,
  ].join("|"),
  "g",
);

/** @param {string} text */
function colourLine(text) {
  const line = make("span", "line");
  for (const match of text.matchAll(token)) {
    const kind = Object.entries(match.groups ?? {}).find(([, found]) => found)?.[0];
    line.append(kind ? make("span", kind, match[0]) : match[0]);
  }
  return line;
}

/** Colours the rules, and marks a problem on its line. @param {import("./api.js").Problem} [problem] */
export function highlight(problem) {
  const lines = input.value.split("\n").map(colourLine);
  if (problem?.line) lines[Math.min(problem.line, lines.length) - 1].classList.add("faulty");
  const view = find("highlight", HTMLElement);
  view.replaceChildren();
  for (const line of lines) view.append(line);
  input.ariaInvalid = String(Boolean(problem));
  find("rules-problem", HTMLElement).replaceChildren(...(problem ? [notice(problem)] : []));
}

/**
 * Marks the line that a call blames, or takes away the mark of that call.
 * @param {string} call @param {import("./api.js").Problem} [problem]
 */
export function markFault(call, problem) {
  highlight(problem?.line ? problem : undefined);
}

/** Replaces the selection in the one way that keeps the browser's undo history. @param {string} text */
function type(text) {
  document.execCommand("insertText", false, text);
}

/** @param {KeyboardEvent} event */
function indent(event) {
  const { value, selectionStart, selectionEnd } = input;
  const lineStart = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  if (event.key === "Enter" && !event.isComposing) {
    const line = value.slice(lineStart, selectionStart);
    type(`\n${line.match(/^\s*/)?.[0]}${line.trimEnd().endsWith(":") ? "    " : ""}`);
  } else if (event.ctrlKey && !event.altKey && (event.key === "]" || event.key === "[")) {
    const lineEnd = `${value}\n`.indexOf("\n", selectionEnd);
    const lines = value.slice(lineStart, lineEnd);
    const moved = event.key === "]" ? lines.replace(/^/gm, "    ") : lines.replace(/^ {1,4}/gm, "");
    input.setSelectionRange(lineStart, lineEnd);
    type(moved);
    if (selectionStart < selectionEnd) input.setSelectionRange(lineStart, lineStart + moved.length);
  } else {
    return;
  }
  event.preventDefault();
}

input.addEventListener("keydown", indent);
