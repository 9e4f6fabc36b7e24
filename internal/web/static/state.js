// Everything that the user has chosen. It lives in the address's fragment.

import { longestAddress, pack, unpack } from "./link.js";

const defaults = {
  mode: "rules",
  rules: "",
  sequence: "",
  of: "",
  ranges: "",
  length: "", // of the lists and strings in the table
  only: "", // "losses" if the table shows nothing else
  wrap: "16",
  breakAt: "",
  cell: "",
  position: "",
  moves: "", // a line for each: "y" for the user or "e" for the engine, then the move
  undone: "", // the moves that Redo would play again, in the same form
  asking: "", // a position that is typed but not yet asked about
  move: "", // a move that is typed but not yet played
  language: "cpp",
  input: "", // for the main of a problem file
  first: "", // the index of the first pasted term
  form: "", // how a pasted table is laid out
  at: "", // a position at which to apply the guessed law
};

/** @typedef {typeof defaults} State */

const keys = /** @type {(keyof State)[]} */ (Object.keys(defaults));
export const state = { ...defaults };

// Browsers refuse rapid changes of address, so a burst of changes is saved at intervals.
const savingPause = 120; // milliseconds
const copyKey = `grundy ${location.pathname}`;

/** Returns the entries that differ from the defaults, and always the rules, which may be empty on purpose. */
function query() {
  const changed = keys.filter((key) => key === "rules" || state[key] !== defaults[key]);
  return String(new URLSearchParams(changed.map((key) => [key, state[key]])));
}

/** Returns an address that restores the state, or "" if it would be too long for a browser. */
export async function link() {
  const address = `${location.origin}${location.pathname}#${await pack(query())}`;
  return address.length <= longestAddress ? address : "";
}

/**
 * Takes the state from a fragment, and throws if that is damaged.
 * @param {string} fragment
 */
export async function restore(fragment) {
  const saved = new URLSearchParams(await unpack(fragment));
  update(Object.fromEntries(keys.map((key) => [key, saved.get(key) ?? defaults[key]])));
}

/** Returns the fragment that the page opened with. After a reload that may be behind, so the tab's copy is used. */
export function opened() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  try {
    return (visit?.type === "reload" && sessionStorage.getItem(copyKey)) || location.hash.slice(1);
  } catch {
    return location.hash.slice(1); // the user has turned storage off
  }
}

function keepCopy() {
  try {
    sessionStorage.removeItem(copyKey); // a stale copy must not outlast a failure to store the new one
    sessionStorage.setItem(copyKey, query());
  } catch {
    // Storage is off or full, which leaves the address itself.
  }
}

let saving = false;

/** Brings the address up to date. Only the tab's copy is always current. */
async function save() {
  if (saving) return;
  saving = true;
  for (let saved = ""; saved !== query(); ) {
    saved = query();
    const from = location.href;
    const address = (await link()) || location.pathname;
    if (location.href === from) history.replaceState(null, "", address); // unless the user has gone Back
    await new Promise((resume) => setTimeout(resume, savingPause));
  }
  saving = false;
}

/** Starts a new entry in the browser's history, so that Back returns to the present state. */
export async function remember() {
  const address = (await link()) || location.pathname;
  history.replaceState(null, "", address);
  history.pushState(null, "", address);
}

/** @param {Partial<State>} changes */
export function update(changes) {
  Object.assign(state, changes);
  keepCopy();
  save();
}

/** Puts back the defaults of all that belongs to one game, apart from its rules. */
export function forgetGame() {
  const { of, ranges, length, only, breakAt, cell, position, moves, undone, asking, move, input } = defaults;
  update({ of, ranges, length, only, breakAt, cell, position, moves, undone, asking, move, input });
}
