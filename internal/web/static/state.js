// Everything that the user has chosen. It lives in the address's fragment.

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

/** Takes the state from an address. */
export function restore(address = location.href) {
  const saved = new URLSearchParams(new URL(address).hash.slice(1));
  update(Object.fromEntries(keys.map((key) => [key, saved.get(key) ?? defaults[key]])));
}

/** Returns the address that the page was opened with. After a reload that may be behind, so the tab's copy is used. */
export function opened() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  try {
    return (visit?.type === "reload" && sessionStorage.getItem("address")) || location.href;
  } catch {
    return location.href; // the user has turned storage off
  }
}

function keepCopy() {
  try {
    sessionStorage.clear(); // a stale copy must not outlast a failure to store the new one
    sessionStorage.setItem("address", link());
  } catch {
    // Storage is off or full, which leaves the address itself.
  }
}

/** Returns an address that restores the state. */
export function link() {
  const changed = keys.filter((key) => key === "rules" || state[key] !== defaults[key]);
  return `${location.origin}${location.pathname}#${new URLSearchParams(changed.map((key) => [key, state[key]]))}`;
}

let resting = false;

// Browsers refuse rapid changes of address, so a burst is saved at its start and then at intervals.
// Only the tab's copy is always current.
function save() {
  if (resting || location.href === link()) return;
  history.replaceState(null, "", link());
  resting = true;
  setTimeout(() => {
    resting = false;
    save();
  }, 120);
}

/** @param {Partial<State>} changes */
export function update(changes) {
  Object.assign(state, changes);
  keepCopy();
  save();
}
