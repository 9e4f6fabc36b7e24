// What is pasted, and the law that is guessed from it.

/** @import {Law} from "./laws.js" */
/** @import {Table} from "./table.js" */
import { Channel } from "./api.js";
import { find, hint, make, notice } from "./dom.js";
import { drawLaw, lawsView } from "./laws.js";
import { state } from "./state.js";
import { pictureView, setLaws, setTable, tableView } from "./table-panel.js";

/**
 * @typedef {{reading: string, law?: Law, reason?: string, predicted: number, table: Table, next: string[]}} Guess
 */

/** @type {Channel<Guess>} */
const guessChannel = new Channel("guess", lawsView, tableView, pictureView);

/** @param {Guess} guess */
function drawGuess({ law, reason, reading, predicted, next }) {
  if (!law) return [make("p", "", `Unknown: ${reason}.`), hint(`Read as ${reading}.`)];
  return [
    drawLaw(law),
    make("p", "", "If it holds, the next terms are ", make("code", "", next.join(" "))),
    hint(`Read as ${reading}. The law predicted ${predicted} terms beyond those that fixed it.`),
  ];
}

export function showGuess() {
  /** @param {HTMLElement} message */
  const showOnly = (message) => {
    lawsView.replaceChildren(message);
    setTable(undefined, hint("The table follows once a sequence has been read."));
  };
  find("cell", HTMLElement).replaceChildren();
  if (!state.sequence.trim()) return showOnly(hint("Paste a sequence to find its law."));
  guessChannel.ask(
    { sequence: state.sequence },
    (guess) => {
      setLaws(guess.law ? [{ ...guess.law, of: guess.table.of }] : []);
      lawsView.replaceChildren(...drawGuess(guess));
      setTable(guess.table);
    },
    (problem) => showOnly(notice(problem)),
  );
}
