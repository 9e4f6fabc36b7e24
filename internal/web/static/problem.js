// The sample input of a problem file, and what its main prints.

/** @import {Basis, Problem} from "./api.js" */
import { Channel } from "./api.js";
import { tellCode } from "./code.js";
import { bind } from "./controls.js";
import { badge, find, hint, listing, make, notice } from "./dom.js";
import { markFault } from "./editor.js";
import { state } from "./state.js";

/** @typedef {Basis & {output: string, cut?: boolean, warnings?: string[], stopped?: Problem}} Run */

const panel = find("problem-panel", HTMLElement);
const outputView = find("output", HTMLElement);
/** @type {Channel<boolean>} */
const kindChannel = new Channel("problem", outputView);
/** @type {Channel<Run>} */
const runChannel = new Channel("run", outputView);

/** @param {Run} run */
function drawRun(run) {
  const { output, cut, warnings = [], stopped } = run;
  const views = [];
  if (output) views.push(make("h3", "", stopped ? "Output so far " : "Output ", badge(run)), listing(output));
  if (!output && !stopped) views.push(hint("The function main printed nothing."));
  if (cut) views.push(hint("The output is too long to show, so main was stopped here."));
  if (stopped) views.push(notice(stopped));
  return [...views, ...warnings.map((warning) => make("p", "caution", `Warning: ${warning}.`))];
}

function showOutput() {
  runChannel.ask(
    { rules: state.rules, input: state.input },
    (run) => {
      if (run.stopped && !state.input.trim()) { // a main that reads nothing runs to its end
        markFault("run");
        outputView.replaceChildren(hint("The output follows once there is an input."));
        return;
      }
      markFault("run", run.stopped);
      outputView.replaceChildren(...drawRun(run));
    },
    (problem) => outputView.replaceChildren(notice(problem)),
  );
}

/** Shows the panel if the rules are a problem file. While they have a fault, it stays as it was. */
export function showProblem() {
  outputView.replaceChildren(); // the output of other rules must not linger
  kindChannel.ask(
    { rules: state.rules },
    (isProblem) => {
      panel.hidden = !isProblem;
      if (isProblem) showOutput();
      tellCode({ isProblem });
    },
    () => {
      outputView.replaceChildren(hint("The output follows once the rules can be read."));
      tellCode({ isProblem: false });
    },
  );
}

bind("input", showOutput);
