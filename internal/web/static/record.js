// The record of a game: the moves that stand, and those that Undo has taken back.

import { state, update } from "./state.js";

/**
 * @typedef {{byUser: boolean, text: string}} Turn
 * @typedef {{made: Turn[], undone: Turn[]}} GameRecord
 */

/** @param {string} lines as the state keeps them @returns {Turn[]} */
function readTurns(lines) {
  return lines
    .split("\n")
    .filter(Boolean)
    .map((line) => ({ byUser: line[0] === "y", text: line.slice(1) }));
}

/** @param {Turn[]} turns */
function writeTurns(turns) {
  return turns.map(({ byUser, text }) => (byUser ? "y" : "e") + text).join("\n");
}

/** @returns {GameRecord} */
export function loadRecord() {
  return { made: readTurns(state.moves), undone: readTurns(state.undone) };
}

/** @param {GameRecord} record */
export function saveRecord({ made, undone }) {
  update({ moves: writeTurns(made), undone: writeTurns(undone) });
}

/** A step is a move of the user with the reply, or else one move. @param {Turn[]} pair of neighbours */
function stepLength([first, second]) {
  return first?.byUser && second && !second.byUser ? 2 : 1;
}

/** Takes back one step. @param {GameRecord} record @returns {GameRecord} */
export function undo({ made, undone }) {
  const kept = Math.max(made.length - stepLength(made.slice(-2)), 0);
  return { made: made.slice(0, kept), undone: [...made.slice(kept), ...undone] };
}

/** Plays one step again. @param {GameRecord} record @returns {GameRecord} */
export function redo({ made, undone }) {
  const step = stepLength(undone);
  return { made: [...made, ...undone.slice(0, step)], undone: undone.slice(step) };
}

/** Counts all but the first moves as undone. @param {GameRecord} record @param {number} count @returns {GameRecord} */
export function rewind({ made, undone }, count) {
  return { made: made.slice(0, count), undone: [...made.slice(count), ...undone] };
}

/**
 * Tells whether the user has the side that moved first. The engine has the side that it
 * last moved for, since "Engine moves" may hand it either.
 * @param {Turn[]} made
 */
export function isUserFirst(made) {
  const firstMovedLast = made.length % 2 === 1;
  return firstMovedLast === Boolean(made.at(-1)?.byUser);
}
