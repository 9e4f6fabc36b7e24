// The program that is ready to copy: for a law, for a guess, or the whole submission for a problem file.

import { Channel } from "./api.js";
import { bind } from "./controls.js";
import { copy, find, hint, listing, make, notice } from "./dom.js";
import { markFault } from "./editor.js";
import { state } from "./state.js";

/** @typedef {{source: string, notes: string[]}} Submission */

export const codeView = find("code", HTMLElement);
const titleView = find("code-title", HTMLElement);
const copyButton = find("copy", HTMLButtonElement);
/** @type {Channel<string>} */
const codeChannel = new Channel("emit", codeView);
/** @type {Channel<Submission>} */
const submissionChannel = new Channel("submission", codeView);
const submittedLanguages = ["cpp", "python"];

/** What has been learned about the present rules. @type {{isProblem?: boolean, hasLaw?: boolean}} */
let known = {};
/** The code in view, and what it was made from. @type {{source: string, origin: string} | undefined} */
let shown;

/** Returns all of the state that the code depends on. */
function origin() {
  const { mode, language, rules, sequence, form, first } = state;
  return JSON.stringify([mode, language, ...(mode === "sequence" ? [sequence, form, first] : [rules])]);
}

/** Lets the code be copied only while it is that of the text on the page. */
function guardCopy() {
  copyButton.disabled = shown?.origin !== origin();
}

/** @param {string} source @param {HTMLElement[]} notes that stand above it */
export function setCode(source, ...notes) {
  shown = { source, origin: origin() };
  codeView.replaceChildren(...notes, listing(source));
  guardCopy();
}

/** @param {HTMLElement} message that says why there is no code */
export function setNoCode(message) {
  shown = undefined;
  titleView.textContent = isSubmission() ? "Submission" : "Code";
  codeView.replaceChildren(message);
  guardCopy();
}

function isSubmission() {
  return state.mode !== "sequence" && known.isProblem && submittedLanguages.includes(state.language);
}

/** Takes away the code of earlier rules. */
export function awaitCode() {
  known = {};
  showCode();
}

/** Shows the code that a new fact about the rules allows. @param {typeof known} fact */
export function tellCode(fact) {
  const wasSubmission = isSubmission();
  Object.assign(known, fact);
  if (!wasSubmission) showCode(); // a submission has a search for laws of its own
}

function showCode() {
  codeChannel.cancel();
  submissionChannel.cancel();
  markFault("code");
  if (isSubmission()) return showSubmission();
  if (known.hasLaw && known.isProblem !== undefined) return showLawCode();
  if (known.hasLaw !== false) return setNoCode(hint("Code follows once there is a law."));
  const remedy = known.isProblem ? " Choose C++ or Python for the whole submission, which can search." : "";
  setNoCode(hint(`With no law there is no code.${remedy}`));
}

function showLawCode() {
  const caution = "This is the law alone, and no submission: only C++ and Python get the problem's main.";
  const notes = known.isProblem ? [make("p", "caution", caution)] : [];
  setNoCode(hint("Writing the code."));
  codeChannel.ask(
    { rules: state.rules, language: state.language },
    (source) => setCode(source, ...notes),
    (problem) => setNoCode(notice(problem)),
  );
}

/** Shows the submission that searches, which takes no time to write, and then the best one. */
function showSubmission() {
  const question = { rules: state.rules, language: state.language };
  /** @param {string} [search] the submission to fall back on */
  const improve = (search) => {
    submissionChannel.ask(
      question,
      ({ source, notes }) => setCode(source, ...notes.map(answerNote)),
      (problem) => {
        if (search && problem.unknown) return setCode(search, searchNote("No law was found in time."));
        markFault("code", problem);
        setNoCode(notice(problem));
      },
    );
    if (!search) return;
    setCode(search, searchNote("A law is still being sought, which would be faster."));
    codeView.ariaBusy = "false";
  };
  setNoCode(hint("Writing the submission."));
  submissionChannel.ask(
    { ...question, by: "search" },
    ({ source }) => improve(source),
    () => improve(),
  );
}

/** @param {string} note such as "wins: by a proved law" */
function answerNote(note) {
  return hint(`How the questions of main are answered — ${note}.`);
}

/** @param {string} reason */
function searchNote(reason) {
  return make("p", "caution", `This submission searches the game. ${reason}`);
}

bind("language", () => state.mode !== "sequence" && showCode());
document.addEventListener("input", guardCopy); // which a control's own listener has by now put in the state
copyButton.addEventListener("click", () => shown && copy(shown.source, "Code"));
