// The table: wrapped, broken at a value, a grid of two coordinates, or a list of cases.

/** @import {Basis, Problem} from "./api.js" */
/** @import {Scale} from "./scale.js" */
import { clip, coordinate, signed, title } from "./axis.js";
import { drawCases } from "./cases.js";
import { choosable, listen } from "./cursor.js";
import { badge, hint, make, notice } from "./dom.js";
import { counted, drawEntry, meaningOfHoles, measure } from "./scale.js";
import { state } from "./state.js";

/**
 * These are the types of api/table.go, which explains the fields.
 * @typedef {{name: string, first: string, count: number}} Axis
 * @typedef {{position: string, entry: string}} Cell
 * @typedef {{heading: string, count: number}} Group
 * @typedef {Basis & {of: string, leads?: boolean, loss?: string, ranges: string, length?: string,
 *   meanings?: string[], quantities?: string[], coords?: string[], axes: Axis[], cells: Cell[], groups?: Group[],
 *   total?: number, stopped?: Problem}} Table
 */

const widestHeader = 4; // in digits; longer numbers above the columns would spread the cells apart
const widestRowHeader = 21; // which holds 64 bits, and leaves a phone room for cells

/** Whether the entries of a table say which positions are losses. @param {Table} table */
export function marksLosses({ of, loss }) {
  return of !== "term" || Boolean(loss);
}

/** Whether a table is drawn in rows whose breaks the user chooses. @param {Table} table */
export function wraps(table) {
  return table.axes.length === 1 && !showsLossesOnly(table);
}

/** @param {Table} table */
function showsLossesOnly(table) {
  return state.only === "losses" && marksLosses(table);
}

/** Returns the entry at which the user wants rows to begin, if there is one. @param {Scale} scale */
function breakEntry(scale) {
  const typed = state.breakAt.trim();
  const exact = scale.entries.find((entry) => entry === typed);
  return exact ?? scale.entries.find((entry) => scale.text(entry).toLowerCase() === typed.toLowerCase());
}

/** Returns the rows, as indices of cells. @param {Table} table @param {Scale} scale */
function arrange({ axes, cells }, scale) {
  const width = axes[1]?.count ?? Math.max(parseInt(state.wrap) || 1, 1);
  const breakAt = axes.length === 1 && breakEntry(scale);
  /** @type {number[][]} */
  const rows = [];
  cells.forEach(({ entry }, i) => {
    if (i === 0 || (breakAt ? entry === breakAt : i % width === 0)) rows.push([]);
    rows[rows.length - 1].push(i);
  });
  return rows;
}

/** @param {Table} table @param {number} width in cells */
function drawHead({ axes: [down, across] }, width) {
  const isFar = across && String(coordinate(across, width - 1)).length > widestHeader;
  const corner = across ? `${down.name} \\ ${title(across.name, isFar ? coordinate(across, 0) : 0n)}` : down.name;
  const head = make("tr", "", make("th", "", corner));
  for (let i = 0; i < width; i++) {
    head.append(make("th", "", across && !isFar ? String(coordinate(across, i)) : signed(BigInt(i))));
  }
  return make("thead", "", head);
}

/** @param {Table} table @param {Scale} scale */
function drawGrid(table, scale) {
  const [down, across] = table.axes;
  const rows = arrange(table, scale);
  const body = make("tbody", "");
  rows.forEach((row, r) => {
    const header = make("th", "", clip(String(coordinate(down, across ? r : row[0])), widestRowHeader));
    const cells = row.map((i) => choosable(drawEntry("td", scale, table.cells[i].entry), table.cells[i].position));
    body.append(make("tr", "", header, ...cells));
  });
  const grid = make("table", "", drawHead(table, Math.max(...rows.map((row) => row.length))), body);
  grid.role = "grid";
  grid.ariaLabel = `Table of the ${table.of}`;
  return grid;
}

/** Says what the entries are. @param {Table} table @param {Scale} scale */
function describeEntries({ of, leads, axes, coords }, scale) {
  const hasDraws = scale.entries.some((entry) => scale.verdict(entry) === "draw");
  if (of === "term") return axes.length === 1 ? "The pasted terms." : "The pasted table.";
  if (of === "outcome") return `The first player wins at W${hasDraws ? ", draws at D" : ""} and loses at L.`;
  if (leads) return `The first player's leads. A ring marks a loss${hasDraws ? ", and a dashed ring a draw" : ""}.`;
  if (of === "value") return "Grundy values. A ring marks a loss.";
  if (coords?.length === 1) return "Least winning takes. A ring marks a loss.";
  const first = coords ? `${coords[0]}, the first coordinate` : "the first coordinate";
  return `Least winning takes from ${first}: 0 is a win that leaves it as it is. A ring marks a loss.`;
}

/** @param {Table} table @param {Scale} scale @param {boolean} isList */
function caption(table, scale, isList) {
  const sentences = [describeEntries(table, scale)];
  if (isList && table.coords && table.coords.length > 1) sentences.push(`A position is ${table.coords.join(", ")}.`);
  if (table.length && !table.axes.length && table.meanings?.length) {
    sentences.push(`Range is for ${table.meanings.join(", then ")}.`);
  }
  if (!isList && table.cells.some(({ entry }) => !entry)) sentences.push(`A dot is ${meaningOfHoles(table)}.`);
  if (table.of !== "term") sentences.push(`Choose a ${isList ? "case" : "cell"} to see its moves.`);
  return sentences.join(" ");
}

/** Says where the table is not what the user may expect. @param {Table} table @param {Scale} scale */
function notes(table, scale) {
  const { cells, total, stopped } = table;
  const found = [];
  if (wraps(table) && state.breakAt.trim() && !breakEntry(scale)) {
    found.push(hint(`No entry is ${state.breakAt.trim()}, so the rows are wrapped instead.`));
  }
  if (total && total > cells.length) {
    const shown = counted(cells.length, "entry", "entries");
    found.push(hint(`The view is cut: it shows ${shown} of ${total.toLocaleString("en")}.`));
  }
  if (stopped) found.push(notice(stopped));
  return found;
}

/** @param {Table} table that has no entry */
function adviseOnDomain({ meanings = [], length }) {
  const wanted = [];
  if (meanings.length) wanted.push(`a Range for ${meanings.join(", ")}`);
  if (length) wanted.push("a Length");
  return hint(`None of these positions is in the game's domain. Type ${wanted.join(" and ")}.`);
}

/** @param {Table} table @param {(position: string) => void} choose is told of a chosen cell */
export function drawTable(table, choose) {
  if (!table.cells.some(({ entry }) => entry)) return [table.stopped ? notice(table.stopped) : adviseOnDomain(table)];
  const scale = measure(table);
  const isList = !table.axes.length || showsLossesOnly(table);
  const view = make("div", "scroll", isList ? drawCases(table, scale, showsLossesOnly(table)) : drawGrid(table, scale));
  listen(view, choose);
  return [view, hint(badge(table), " ", caption(table, scale, isList)), ...notes(table, scale)];
}
