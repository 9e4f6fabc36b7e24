// The panels of the table and its picture: their controls, and what they show.

/** @import {Law} from "./laws.js" */
/** @import {Table} from "./table.js" */
import { Channel } from "./api.js";
import { bind, control } from "./controls.js";
import { find, hint, notice } from "./dom.js";
import { markFault } from "./editor.js";
import { drawPicture } from "./picture.js";
import { showCell } from "./play.js";
import { state, update } from "./state.js";
import { drawTable, wraps } from "./table.js";

export const tableView = find("table", HTMLElement);
export const pictureView = find("picture", HTMLElement);
/** @type {Channel<Table>} */
const tableChannel = new Channel("table", tableView, pictureView);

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

export function showTable() {
  tableChannel.ask(
    { rules: state.rules, of: state.of, ranges: state.ranges },
    (answer) => {
      find("ranges", HTMLInputElement).placeholder = answer.ranges;
      markFault("table");
      setTable(answer);
    },
    (problem) => {
      markFault("table", problem);
      setTable(undefined, problem.line ? hint(`No table: see line ${problem.line} of the rules.`) : notice(problem));
    },
  );
}

bind("of", showTable);
bind("ranges", showTable);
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
