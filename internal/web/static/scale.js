// How the entries of a table become numbers and colours. They only ever decide a drawing.

/** @import {Table} from "./table.js" */

// Viridis at five points. Its lightness rises steadily, so it reads without colour vision.
const stops = [[68, 1, 84], [59, 82, 139], [33, 145, 140], [94, 201, 98], [253, 231, 37]];

/** @param {number} share from 0 to 1 */
export function colour(share, opacity = 1) {
  const at = share * (stops.length - 1);
  const i = Math.min(Math.floor(at), stops.length - 2);
  const mixed = stops[i].map((low, c) => Math.round(low + (stops[i + 1][c] - low) * (at - i)));
  return `rgb(${mixed.join(" ")} / ${opacity})`;
}

/** Words, such as W and L, are numbered in order. A missing entry is NaN. @param {Table} table */
export function measure({ cells, of, leads }) {
  const entries = cells.map((cell) => cell.entry);
  const words = [...new Set(entries.filter((entry) => Number.isNaN(Number(entry))))].sort();
  const numbers = entries.map((entry) => (words.length ? words.indexOf(entry) : parseFloat(entry)));
  const finite = numbers.filter(Number.isFinite);
  const [least, most] = finite.length ? [Math.min(...finite), Math.max(...finite)] : [0, 0];
  const losing = { value: "0", outcome: "0", take: "-1" }[of];
  return {
    numbers,
    words,
    least,
    most,
    /** @param {number} i */
    share: (i) => (numbers[i] - least) / (most - least || 1),
    /** @param {number} i */
    isLoss: (i) => (leads ? numbers[i] < 0 : entries[i] === losing),
  };
}

/** Returns coordinate number i of an axis, exactly. @param {import("./table.js").Axis} axis @param {number} i */
export function coordinate(axis, i) {
  return String(BigInt(axis.first) + BigInt(i));
}
