// What the entries of a table mean, and their colours. The table and the picture share them.

/** @import {Table} from "./table.js" */
import { make } from "./dom.js";

/** @typedef {"loss" | "draw" | "win" | ""} Verdict for the player to move, or "" if the entry does not say */
/** @typedef {ReturnType<typeof measure>} Scale */

// Violet to pale teal. Its lightness rises steadily, both ends show on a dark and on a light
// page, and no one takes any of it for the orange of a loss.
const stops = [[80, 56, 156], [49, 108, 180], [30, 160, 176], [128, 220, 208]];

/** @type {Record<string, {letter: string, verdict: Verdict}>} */
const outcomes = {
  0: { letter: "L", verdict: "loss" },
  1: { letter: "W", verdict: "win" },
  2: { letter: "D", verdict: "draw" },
};

const verdictColours = { loss: "var(--loss)", draw: "var(--draw)", win: "var(--win)" };

/** @param {number} share from 0 to 1 */
function ramp(share) {
  const at = share * (stops.length - 1);
  const i = Math.min(Math.floor(at), stops.length - 2);
  const mixed = stops[i].map((low, c) => Math.round(low + (stops[i + 1][c] - low) * (at - i)));
  return `rgb(${mixed.join(" ")})`;
}

/** Returns a quotient of integers of any size, or 0 if the whole is 0. @param {bigint} part @param {bigint} whole */
export function ratio(part, whole) {
  const steps = 10_000; // finer than any pixel
  return whole ? Number((part * BigInt(steps)) / whole) / steps : 0;
}

/** @param {Table} table @param {string} entry @returns {Verdict} */
function verdictOf({ of, leads, loss }, entry) {
  if (entry === "") return "";
  if (of === "outcome") return outcomes[entry].verdict;
  if (of === "term") return entry === loss ? "loss" : "";
  if (leads && entry === "0") return "draw";
  if (leads) return entry.startsWith("-") ? "loss" : "win";
  return entry === (of === "take" ? "-1" : "0") ? "loss" : "win";
}

/** Puts the entries of a table in order. Words, such as W and L, are numbered from 0. @param {Table} table */
export function measure(table) {
  const entries = [...new Set(table.cells.map((cell) => cell.entry))].filter(Boolean);
  const isOutcome = table.of === "outcome";
  const areWords = isOutcome || entries.some((entry) => !/^-?\d+$/.test(entry));
  if (isOutcome) entries.sort((a, b) => "021".indexOf(a) - "021".indexOf(b)); // the draw lies between
  else if (areWords) entries.sort();
  else entries.sort((a, b) => Number(BigInt(a) - BigInt(b)));
  const numbers = new Map(entries.map((entry, i) => [entry, BigInt(areWords ? i : entry)]));
  const number = (/** @type {string} */ entry) => numbers.get(entry) ?? 0n;
  const least = number(entries[0]);
  const most = number(entries[entries.length - 1]);
  const verdict = (/** @type {string} */ entry) => verdictOf(table, entry);

  /** @param {string} entry */
  function colour(entry) {
    const kind = verdict(entry);
    const n = number(entry);
    if (kind === "" || (kind === "win" && !isOutcome && !table.leads)) return ramp(ratio(n - least, most - least));
    if (!table.leads || kind === "draw") return verdictColours[kind];
    const strength = 45 + Math.round(55 * ratio(n, kind === "loss" ? least : most)); // the least lead still shows
    return `color-mix(in srgb, ${kind === "loss" ? "var(--loss)" : "var(--accent)"} ${strength}%, var(--panel))`;
  }

  const text = (/** @type {string} */ entry) => (isOutcome && entry ? outcomes[entry].letter : entry);
  return { entries, areWords, least, most, number, verdict, colour, text };
}

/**
 * Returns an element that shows an entry, with a ring at a loss and a dashed one at a draw.
 * @template {"td" | "span"} K @param {K} tag @param {Scale} scale @param {string} entry
 */
export function drawEntry(tag, scale, entry) {
  const verdict = scale.verdict(entry);
  const element = make(tag, `entry ${entry ? verdict : "outside"}`.trim(), scale.text(entry) || "·");
  if (entry && verdict !== "loss" && verdict !== "draw") {
    element.style.background = `color-mix(in srgb, ${scale.colour(entry)} 35%, transparent)`;
  }
  return element;
}

/** Says what an empty cell is. @param {Table} table */
export function meaningOfHoles({ of }) {
  return of === "term" ? "not pasted" : "outside the domain";
}

/** Returns "1 loss" or "1,024 losses". @param {number} n @param {string} one @param {string} many */
export function counted(n, one, many = `${one}s`) {
  return `${n.toLocaleString("en")} ${n === 1 ? one : many}`;
}
