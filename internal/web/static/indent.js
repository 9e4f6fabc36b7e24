// The keys that indent and dedent, as in an editor for Python.

const level = "    ";
const endsBlock = /^\s*(return|pass|break|continue)\b/;
const stringOrComment = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|#.*/g;

/** Replaces the selection in the one way that keeps the browser's undo history. @param {string} text */
export function type(text) {
  document.execCommand(text ? "insertText" : "delete", false, text);
}

/** @param {string} line */
function indentOf(line) {
  return line.slice(0, line.length - line.trimStart().length);
}

/** Returns an indent less one level, or less what it has beyond a whole level. @param {string} spaces */
function dedent(spaces) {
  if (spaces.endsWith("\t")) return spaces.slice(0, -1);
  return spaces.slice(0, Math.max(Math.ceil(spaces.length / level.length) - 1, 0) * level.length);
}

/** Returns the last statement of some code, as its lines, and whether a bracket is still open. @param {string} code */
function lastStatement(code) {
  /** @type {string[]} */
  let lines = [];
  let depth = 0;
  for (const line of code.split("\n")) {
    const bare = line.replace(stringOrComment, (found) => (found.startsWith("#") ? "" : '""'));
    if (depth <= 0) [lines, depth] = [[], 0];
    lines.push(bare);
    depth += bare.split(/[([{]/).length - bare.split(/[)\]}]/).length;
  }
  return { lines, open: depth > 0 };
}

/** Returns the indent of a new line after some code. @param {string} code */
function nextIndent(code) {
  const { lines, open } = lastStatement(code);
  const [first, last] = [lines[0], lines[lines.length - 1]];
  if (open) return lines.length === 1 ? indentOf(first) + level : indentOf(last);
  if (last.trimEnd().endsWith(":")) return indentOf(first) + level;
  if (endsBlock.test(first)) return dedent(indentOf(first));
  return indentOf(first);
}

/** Moves the selected lines in or out by a level. @param {HTMLTextAreaElement} input @param {boolean} inward */
function shift(input, inward) {
  const { value, selectionStart, selectionEnd } = input;
  const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  const end = `${value}\n`.indexOf("\n", selectionEnd);
  const lines = value.slice(start, end);
  const moved = inward ? lines.replace(/^/gm, level) : lines.replace(/^[ \t]+/gm, dedent);
  if (moved === lines) return;
  input.setSelectionRange(start, end);
  type(moved);
  if (selectionStart < selectionEnd) input.setSelectionRange(start, start + moved.length);
}

/** Handles a key, if it is one that indents. @param {HTMLTextAreaElement} input @param {KeyboardEvent} event */
export function indent(input, event) {
  if (event.isComposing || event.altKey) return;
  const { value, selectionStart, selectionEnd } = input;
  const before = value.slice(0, selectionStart);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  const inIndent = selectionStart === selectionEnd && /^[ \t]+$/.test(line);
  if (event.key === "Enter") {
    type(`\n${nextIndent(before)}`);
  } else if (event.key === "Backspace" && inIndent) {
    input.setSelectionRange(selectionStart - line.length + dedent(line).length, selectionStart);
    type("");
  } else if ((event.ctrlKey || event.metaKey) && (event.key === "]" || event.key === "[")) {
    shift(input, event.key === "]");
  } else {
    return;
  }
  event.preventDefault();
}
