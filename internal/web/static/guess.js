// What is pasted, and the law that is guessed from it.

/** @import {Problem} from "./api.js" */
/** @import {Law} from "./laws.js" */
/** @import {Table} from "./table.js" */
import { Channel } from "./api.js";
import { codeView, setCode, setNoCode } from "./code.js";
import { bind, control } from "./controls.js";
import { find, hint, make, notice } from "./dom.js";
import { drawLaw, lawsView } from "./laws.js";
import { state } from "./state.js";
import { pictureView, setLaws, setTable, tableView } from "./table-panel.js";

/**
 * These are the types of api/paste.go and api/guess.go, which explain the fields.
 * @typedef {{reading: string, is_table?: boolean, table: Table}} Paste
 * @typedef {{text: string, problem?: Problem}} Attempt
 * @typedef {Paste & {law?: Law, reason?: string, predicted: number, next: string[], at?: Attempt,
 *   code?: Attempt}} Guess
 */

/** @type {Channel<Paste>} */
const pasteChannel = new Channel("paste", tableView, pictureView);
/** @type {Channel<Guess>} */
const guessChannel = new Channel("guess", lawsView, codeView);

function pasted() {
  return { sequence: state.sequence, form: state.form, first: state.first };
}

/** @param {Attempt} entry */
function drawEntry({ text, problem }) {
  if (problem) return notice(problem);
  return make("p", "prediction", `If it holds, the entry at ${state.at.trim()} is `, make("code", "", text));
}

/** @param {Guess} guess */
function drawGuess({ law, reason = "", reading, is_table, predicted, next, at }) {
  if (!law) return [notice({ message: reason, unknown: true }), hint(`Read as ${reading}.`)];
  /** @type {HTMLElement[]} */
  const views = [drawLaw(law)];
  const separator = next.some((term) => term.includes(" ")) ? ", " : " ";
  const terms = make("code", "", next.join(separator));
  if (next.length) views.push(make("p", "", "If it holds, the next terms are ", terms));
  if (at) views.push(drawEntry(at));
  const noun = is_table ? "entries" : "terms";
  return [...views, hint(`Read as ${reading}. The law predicted ${predicted} ${noun} beyond those that fixed it.`)];
}

/** @param {HTMLElement} message */
function showNoLaw(message) {
  lawsView.replaceChildren(message);
  setNoCode(hint("Code follows once there is a law."));
}

function showLaw() {
  guessChannel.cancel();
  if (!state.sequence.trim()) return showNoLaw(hint("Paste a sequence or a table to find its law."));
  guessChannel.ask(
    { ...pasted(), position: state.at, language: state.language },
    (guess) => {
      const { law, code } = guess;
      setLaws(law ? [{ ...law, of: guess.table.of }] : []);
      lawsView.replaceChildren(...drawGuess(guess));
      if (!code) setNoCode(hint("With no law there is no code."));
      else if (code.problem) setNoCode(notice(code.problem));
      else setCode(code.text, make("p", "caution", "This is the code of a guess, which may be false."));
    },
    (problem) => showNoLaw(notice(problem)),
  );
}

/** Fits the controls to a paste: a table has positions in place of indices. @param {Paste} [paste] */
function fitControls(paste) {
  find("first-label", HTMLElement).hidden = Boolean(paste?.is_table);
  const sample = paste?.is_table ? paste.table.cells.at(-1)?.position : undefined;
  find("at", HTMLInputElement).placeholder = sample ?? "10^18";
}

function showPaste() {
  const showNoTable = () => {
    fitControls();
    setTable(undefined, hint("The table follows once the paste has been read."));
  };
  pasteChannel.cancel();
  if (!state.sequence.trim()) return showNoTable();
  pasteChannel.ask(
    pasted(),
    (paste) => {
      fitControls(paste);
      setTable(paste.table);
    },
    showNoTable, // the law's view says why
  );
}

export function showGuess() {
  find("cell", HTMLElement).replaceChildren();
  setLaws([]);
  showNoLaw(hint("Seeking a law.")); // that of another paste must not linger
  showPaste();
  showLaw();
}

bind("form", showGuess);
bind("first", showGuess);
bind("at", showLaw);
control("language").addEventListener("change", () => state.mode === "sequence" && showLaw());
