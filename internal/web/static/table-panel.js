// The panels of the table and its picture: their controls, and what they show.

/** @import {Problem} from "./api.js" */
/** @import {Law} from "./laws.js" */
/** @import {Table} from "./table.js" */
import { Channel } from "./api.js";
import { showCell } from "./cell.js";
import { bind, control } from "./controls.js";
import { find, hint, notice } from "./dom.js";
import { markFault } from "./editor.js";
import { drawPicture } from "./picture.js";
import { state, update } from "./state.js";
import { drawTable, marksLosses, wraps } from "./table.js";

export const tableView = find("table", HTMLElement);
export const pictureView = find("picture", HTMLElement);
/** @type {Channel<Table>} */
const tableChannel = new Channel("table", tableView, pictureView);
const lossesOnly = find("only", HTMLInputElement);

const narrowestRange = 10; // in letters
const widestRange = 22;
const typingPause = 700; // milliseconds; a range passes through many wrong forms on its way
let timer = 0;
let isWaiting = false; // a range has been typed, and not yet asked about

/** @type {Table | undefined} */
let table;
/** @type {Law[]} */
let laws = [];

/** Tells the picture the laws, whose period it marks. @param {Law[]} found */
export function setLaws(found) {
  laws = found;
  redrawPicture();
}

function redrawPicture() {
  const law = laws.find(({ of }) => of === table?.of);
  pictureView.replaceChildren(...(table ? drawPicture(table, pictureView.clientWidth, law) : []));
}

function redrawTable() {
  control("slider").value = state.wrap;
  find("layout", HTMLElement).hidden = !table || !wraps(table);
  lossesOnly.checked = state.only === "losses";
  find("only-label", HTMLElement).hidden = !table || !marksLosses(table);
  if (table) tableView.replaceChildren(...drawTable(table, chooseCell));
}

/** @param {Table | undefined} next @param {HTMLElement[]} instead what to show if there is none */
export function setTable(next, ...instead) {
  table = next;
  tableView.replaceChildren(...instead);
  redrawTable();
  redrawPicture();
}

/** @param {string} cell */
function chooseCell(cell) {
  if (state.mode === "sequence") return;
  update({ cell });
  showCell();
}

/** Offers the controls that suit the game, and shows what an empty one stands for. @param {Table} answer */
function fitControls({ of, quantities = [], ranges, length, meanings = [] }) {
  const menu = find("of", HTMLSelectElement);
  for (const option of menu.options) option.hidden = option.disabled = ![...quantities, of].includes(option.value);
  menu.value = of;

  const rangeInput = find("ranges", HTMLInputElement);
  rangeInput.placeholder = ranges;
  rangeInput.title = `A range for ${meanings.join(", then for ")}`;
  rangeInput.size = Math.min(Math.max(ranges.length, narrowestRange), widestRange);
  find("ranges-label", HTMLElement).hidden = !meanings.length;

  find("length", HTMLInputElement).placeholder = length ?? "";
  find("length-label", HTMLElement).hidden = !length;
}

/** Offers whatever the user may need to change after a failure, when the game's own controls are not known. */
function freeControls() {
  const menu = find("of", HTMLSelectElement);
  for (const option of menu.options) option.hidden = option.disabled = false;
  menu.value = state.of;
  if (state.ranges) find("ranges-label", HTMLElement).hidden = false;
  if (state.length) find("length-label", HTMLElement).hidden = false;
}

/** The editor shows a fault of the rules. Advice that follows a blank line belongs here. @param {Problem} problem */
function drawProblem(problem) {
  if (!problem.line) return notice(problem);
  const [, advice] = problem.message.split("\n\n");
  return hint(`No table: see line ${problem.line} of the rules.`, advice ? ` ${advice}.` : "");
}

export function showTable() {
  clearTimeout(timer);
  isWaiting = false;
  if (state.mode === "sequence") return; // the user has left the rules during a pause
  tableChannel.ask(
    { rules: state.rules, of: state.of, ranges: state.ranges, length: state.length },
    (answer) => {
      fitControls(answer);
      markFault("table", answer.stopped);
      setTable(answer);
    },
    (problem) => {
      freeControls();
      markFault("table", problem);
      setTable(undefined, drawProblem(problem));
    },
  );
}

/** Waits for the typing to end. A range that is plainly unfinished waits for Enter or for the focus to leave. */
function showTableSoon() {
  clearTimeout(timer);
  isWaiting = true;
  const isUnfinished = [state.ranges, state.length].some((text) => /[-+*^.…]\s*$/.test(text));
  if (!isUnfinished) timer = setTimeout(showTable, typingPause);
}

bind("of", showTable);
for (const key of /** @type {const} */ (["ranges", "length"])) {
  bind(key, showTableSoon);
  control(key).addEventListener("change", () => isWaiting && showTable());
}
lossesOnly.addEventListener("change", () => {
  update({ only: lossesOnly.checked ? "losses" : "" });
  redrawTable();
});
bind("breakAt", redrawTable);
bind("wrap");
for (const [source, twin] of [["slider", "wrap"], ["wrap", "slider"]]) {
  control(source).addEventListener("input", () => {
    update({ wrap: control(source).value, breakAt: "" });
    control(twin).value = state.wrap;
    control("breakAt").value = "";
    redrawTable();
  });
}
addEventListener("resize", redrawPicture);
