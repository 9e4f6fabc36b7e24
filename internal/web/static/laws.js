// Laws, each with its evidence and its argument, and the strategy that goes with them.

/** @import {Basis} from "./api.js" */
import { Channel } from "./api.js";
import { awaitCode, tellCode } from "./code.js";
import { badge, find, hint, listing, make, notice } from "./dom.js";
import { markFault } from "./editor.js";
import { showProblem } from "./problem.js";
import { state } from "./state.js";
import { setLaws } from "./table-panel.js";

/**
 * @typedef {Basis & {of: string, statement: string, explanation: string, period?: number, preperiod: number}} Law
 * @typedef {{rule: string, evidence?: string, lesson: string}} Strategy
 * @typedef {{statement: string, fits_to: string, doubt: string}} Conjecture
 */

export const lawsView = find("laws", HTMLElement);
const sequelView = make("div", "result"); // for the strategy or the conjectures, which follow the laws
/** @type {Channel<Law[]>} */
const lawsChannel = new Channel("laws", lawsView);
/** @type {Channel<Law[]>} */
const earlyChannel = new Channel("early-laws", lawsView);
/** @type {Channel<Strategy>} */
const strategyChannel = new Channel("strategy", sequelView);
/** @type {Channel<Conjecture[]>} */
const conjecturesChannel = new Channel("conjectures", sequelView);

/** Draws a sentence, and the lines that go with it. @param {string} text @param {HTMLElement[]} badges */
function drawClaim(text, ...badges) {
  const [sentence, ...rest] = text.split("\n");
  const claim = make("p", "", sentence, " ", ...badges);
  return rest.length ? [claim, listing(rest.join("\n"))] : [claim];
}

/** @param {string} summary @param {string} text */
function folded(summary, text) {
  return make("details", "", make("summary", "", summary), listing(text));
}

/** @param {Law} law */
export function drawLaw(law) {
  const argument = folded(law.evidence === "proved" ? "The proof" : "Why this is not proved", law.explanation);
  return make("article", `law ${law.evidence}`, ...drawClaim(law.statement, badge(law)), argument);
}

/**
 * A strategy has a frame and a badge of its own, since a proved law may have one that is only checked.
 * @param {Strategy} strategy
 */
function drawStrategy({ rule, evidence, lesson }) {
  if (!rule || !evidence) {
    const none = hint("No short rule for the winning move was found. Ask about a position for its moves.");
    return lesson ? [none, folded("How play goes", lesson)] : [none];
  }
  const title = make("h3", "", "Strategy ", badge({ evidence }));
  const reasons = folded("Why it works, and an example game", lesson);
  return [make("article", `strategy ${evidence}`, title, ...drawClaim(rule), reasons)];
}

/** @param {Conjecture} conjecture */
function drawConjecture({ statement, fits_to, doubt }) {
  return make(
    "article",
    "conjecture",
    make("h3", "", "Conjecture, which may be false"),
    ...drawClaim(statement),
    hint(`It fits the table up to ${fits_to}, but ${doubt}.`),
  );
}

/** @param {Law[]} laws */
function showStrategy(laws) {
  const { of } = laws.find((law) => law.of === "outcome") ?? laws[0];
  sequelView.replaceChildren(hint("Seeking the winning strategy."));
  strategyChannel.ask(
    { rules: state.rules, of },
    (strategy) => sequelView.replaceChildren(...drawStrategy(strategy)),
    (problem) => sequelView.replaceChildren(hint(`No strategy was found: ${problem.message}.`)),
  );
}

function showConjectures() {
  sequelView.replaceChildren();
  conjecturesChannel.ask(
    { rules: state.rules },
    (conjectures) => sequelView.replaceChildren(...conjectures.map(drawConjecture)),
    () => sequelView.replaceChildren(), // the laws have already said what went wrong
  );
}

function showAllLaws() {
  lawsChannel.ask(
    { rules: state.rules },
    (laws) => {
      lawsView.replaceChildren(...laws.map(drawLaw), sequelView);
      markFault("laws");
      setLaws(laws);
      tellCode({ hasLaw: true });
      showStrategy(laws);
    },
    (problem) => {
      lawsView.replaceChildren(notice(problem));
      markFault("laws", problem);
      tellCode({ hasLaw: false });
      if (!problem.unknown) return;
      lawsView.append(sequelView);
      showConjectures();
    },
  );
}

/** Shows the laws, and all that is made from the rules beside them: the code, and a problem's output. */
export function showLaws() {
  lawsView.replaceChildren(hint("Seeking laws and their proofs.")); // a proof about other rules must not linger
  setLaws([]);
  awaitCode();
  showProblem();
  // What can be proved at a glance comes first, since in a browser the full search would share its one thread.
  earlyChannel.ask(
    { rules: state.rules },
    (laws) => {
      const cards = make("div", "early", ...laws.map(drawLaw));
      if (laws.length) lawsView.replaceChildren(cards, hint("Seeking further laws."));
      showAllLaws();
    },
    showAllLaws, // which reports any fault
  );
}
