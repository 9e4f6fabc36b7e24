// A table without axes: a list of cases, each a position and its entry, in groups.

/** @import {Scale} from "./scale.js" */
/** @import {Cell, Table} from "./table.js" */
import { choosable } from "./cursor.js";
import { make } from "./dom.js";
import { counted, drawEntry } from "./scale.js";

/** Returns the cells that have an entry, in their groups. @param {Table} table */
export function groupsOf({ cells, groups = [{ heading: "", count: cells.length }] }) {
  let end = 0;
  return groups.map(({ heading, count }) => {
    end += count;
    return { heading, cells: cells.slice(end - count, end).filter(({ entry }) => entry) };
  });
}

/** Returns "64 cases, 3 losses". @param {Table} table @param {Scale} scale @param {Cell[]} cells */
export function tally({ of, loss }, scale, cells) {
  const count = (/** @type {string} */ verdict) => cells.filter(({ entry }) => scale.verdict(entry) === verdict).length;
  const parts = [counted(cells.length, "case")];
  if (of !== "term" || loss) parts.push(counted(count("loss"), "loss", "losses"));
  if (count("draw")) parts.push(counted(count("draw"), "draw"));
  return parts.join(", ");
}

/** @param {Scale} scale @param {Cell} cell */
function drawCase(scale, { position, entry }) {
  const item = make("div", "case", drawEntry("span", scale, entry), make("span", "position", position));
  item.role = "option";
  return choosable(item, position);
}

/** @param {Table} table @param {Scale} scale @param {boolean} lossesOnly */
export function drawCases(table, scale, lossesOnly) {
  const list = make("div", "");
  list.role = "listbox";
  list.ariaLabel = lossesOnly ? "Losses" : "Cases";
  for (const { heading, cells } of groupsOf(table)) {
    const shown = cells.filter(({ entry }) => !lossesOnly || scale.verdict(entry) === "loss");
    const cases = make("div", "cases", ...shown.map((cell) => drawCase(scale, cell)));
    const longest = (/** @type {(cell: Cell) => string} */ text) => Math.max(...shown.map((cell) => text(cell).length));
    cases.style.setProperty("--entry", `${longest((cell) => cell.entry)}ch`);
    cases.style.setProperty("--position", `${longest((cell) => cell.position)}ch`);
    const title = make("p", "group", make("strong", "", heading), " ", tally(table, scale, cells));
    const group = make("div", "", title, cases);
    group.role = "group";
    group.ariaLabel = title.textContent;
    list.append(group);
  }
  return list;
}
