// The table: wrapped, broken at a value, or a grid of two coordinates.

/** @import {Basis, Problem} from "./api.js" */
import { badge, hint, make, notice } from "./dom.js";
import { colour, coordinate, measure } from "./scale.js";
import { state } from "./state.js";

/**
 * @typedef {{name: string, first: string, count: number}} Axis
 * @typedef {{position: string, entry: string}} Cell
 * @typedef {Basis & {of: string, leads?: boolean, ranges: string, axes: Axis[], cells: Cell[], stopped?: Problem}} Table
 */

/** Returns the rows, as indices of cells. A width of 0 breaks them at a value. @param {Table} table @param {number} width */
function arrange({ cells }, width) {
  /** @type {number[][]} */
  const rows = [];
  cells.forEach(({ entry }, i) => {
    if (i === 0 || (width ? i % width === 0 : entry === state.breakAt.trim())) rows.push([]);
    rows[rows.length - 1].push(i);
  });
  return rows;
}

/** @param {Table} table @param {ReturnType<typeof measure>} scale @param {number} i */
function makeCell({ cells }, scale, i) {
  const cell = make("td", scale.isLoss(i) ? "loss" : "", cells[i].entry || "·");
  if (!scale.isLoss(i) && Number.isFinite(scale.numbers[i])) cell.style.background = colour(scale.share(i), 0.35);
  cell.title = cells[i].position;
  cell.tabIndex = -1;
  if (cells[i].position === state.cell) cell.ariaSelected = "true";
  return cell;
}

/** Makes the grid one stop for Tab, within which the arrows move. @param {HTMLTableElement} grid @param {(position: string) => void} choose */
function listen(grid, choose) {
  let current = /** @type {HTMLTableCellElement} */ (grid.querySelector("[aria-selected]") ?? grid.querySelector("td"));
  current.tabIndex = 0;
  const select = () => {
    grid.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
    current.ariaSelected = "true";
    choose(current.title);
  };
  /** @param {EventTarget | null | undefined} cell */
  const visit = (cell) => {
    if (!(cell instanceof HTMLTableCellElement) || cell.tagName !== "TD") return false;
    current.tabIndex = -1;
    current = cell;
    cell.tabIndex = 0;
    cell.focus();
    return true;
  };
  grid.addEventListener("click", (event) => visit(event.target) && select());
  grid.addEventListener("keydown", (event) => {
    const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
    const { rowIndex } = /** @type {HTMLTableRowElement} */ (current.parentElement);
    if (step) {
      const cells = grid.rows[rowIndex + step[0]]?.cells;
      visit(cells?.[Math.min(current.cellIndex + step[1], cells.length - 1)]);
    } else if (event.key === "Enter" || event.key === " ") select();
    else return;
    event.preventDefault();
  });
}

/** @param {Table} table */
function caption({ of, leads, cells }) {
  if (of === "term") return " The terms, as the law gives them.";
  const value = leads ? "The first player's leads" : "Grundy values";
  const draws = cells.some(({ entry }) => entry === "2") ? ", and 2 a draw" : "";
  const what = { value, outcome: `1 is a win for the player to move${draws}`, take: "Least winning takes" }[of];
  return ` ${what}. A ring marks a loss. Choose a cell to see its moves.`;
}

/** @param {Table} table @param {(position: string) => void} choose is told of a chosen cell */
export function drawTable(table, choose) {
  const [down, across] = table.axes;
  const wrap = state.breakAt.trim() ? 0 : Math.max(parseInt(state.wrap) || 1, 1);
  const rows = arrange(table, across?.count ?? wrap);
  const scale = measure(table);
  const head = make("tr", "", make("th", "", across ? `${down.name} \\ ${across.name}` : down.name));
  const width = Math.max(...rows.map((row) => row.length));
  for (let i = 0; i < width; i++) head.append(make("th", "", across ? coordinate(across, i) : `+${i}`));
  const body = rows.map((row, r) =>
    make("tr", "", make("th", "", coordinate(down, across ? r : row[0])), ...row.map((i) => makeCell(table, scale, i))),
  );
  const grid = make("table", "", make("thead", "", head), make("tbody", "", ...body));
  grid.role = "grid";
  grid.ariaLabel = `Table of the ${table.of}`;
  listen(grid, choose);
  return [make("div", "scroll", grid), hint(badge(table), caption(table)), ...(table.stopped ? [notice(table.stopped)] : [])];
}
