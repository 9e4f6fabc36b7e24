// Laws, each with its evidence and its argument.

/** @import {Basis} from "./api.js" */
import { Channel } from "./api.js";
import { clearCode, showCode } from "./code.js";
import { badge, find, hint, listing, make, notice } from "./dom.js";
import { markFault } from "./editor.js";
import { state } from "./state.js";
import { setLaws } from "./table-panel.js";

/**
 * @typedef {Basis & {of: string, statement: string, explanation: string, period?: number, preperiod: number}} Law
 */

export const lawsView = find("laws", HTMLElement);
/** @type {Channel<Law[]>} */
const lawsChannel = new Channel("laws", lawsView);

/** @param {Law} law */
export function drawLaw(law) {
  const [sentence, ...states] = law.statement.split("\n");
  const summary = make("summary", "", law.evidence === "proved" ? "The proof" : "Why this is not proved");
  const card = make("article", `law ${law.evidence}`, make("p", "", sentence, " ", badge(law)));
  if (states.length) card.append(listing(states.join("\n")));
  card.append(make("details", "", summary, listing(law.explanation)));
  return card;
}

export function showLaws() {
  lawsView.replaceChildren(hint("Seeking laws and their proofs.")); // a proof about other rules must not linger
  setLaws([]);
  clearCode();
  lawsChannel.ask(
    { rules: state.rules },
    (laws) => {
      lawsView.replaceChildren(...laws.map(drawLaw));
      setLaws(laws);
      showCode();
    },
    (problem) => {
      lawsView.replaceChildren(notice(problem));
      markFault("laws", problem);
    },
  );
}
