// One position at a time: the moves of a chosen cell, and a game against the engine.

/** @import {Basis, Problem} from "./api.js" */
import { Channel } from "./api.js";
import { control } from "./controls.js";
import { badge, find, hint, make, notice } from "./dom.js";
import { state, update } from "./state.js";

/**
 * @typedef {{text: string, words: string}} Move
 * @typedef {Basis & {first_wins: boolean, draw?: boolean, value?: string, moves: Move[], warnings?: string[]}} Answer
 * @typedef {{played: Move[], position: string[], over: boolean, misere: boolean, options: Move[],
 *   more: boolean, lead?: string, answer?: Answer, stopped?: Problem}} Play
 */

const cellView = find("cell", HTMLElement);
const playView = find("play", HTMLElement);
const problemView = find("move-problem", HTMLElement);
const turnForm = find("turn", HTMLFormElement);
const moveInput = find("move", HTMLInputElement);
/** @type {Channel<Play>} */
const cellChannel = new Channel("cell", cellView);
/** @type {Channel<Play>} */
const playChannel = new Channel("play", playView);

/** @param {string} title @param {Move[]} moves @param {boolean} wins @param {(move: Move) => void} [pick] */
function drawMoves(title, moves, wins, pick) {
  const items = moves.map((move) => {
    const item = make(pick ? "button" : "span", wins ? "move winning" : "move", wins ? `★ ${move.words}` : move.words);
    if (pick) item.addEventListener("click", () => pick(move));
    return item;
  });
  return items.length ? [hint(title), make("div", "moves", ...items)] : [];
}

/** @param {Play} play @param {string} verdict of the position, if it is known @param {(move: Move) => void} [pick] */
function drawPosition({ position, answer, stopped, options, more, lead }, verdict, pick) {
  const winning = answer?.moves ?? [];
  const others = options.filter((option) => !winning.some(({ text }) => text === option.text));
  const line = make("p", "", "At ", make("code", "", position.join(" + ") || "the end"), ": ");
  const value = lead ? "The final lead of the player to move" : "The value";
  if (answer) line.append(make("strong", "", verdict), answer.value ? ` ${value} is ${answer.value}. ` : " ", badge(answer));
  return [
    line,
    ...(stopped ? [notice(stopped)] : []),
    ...(answer?.warnings ?? []).map((warning) => hint(warning)),
    ...drawMoves(lead || answer?.draw ? "Best moves" : "Winning moves", winning, true, pick),
    ...drawMoves(`${winning.length ? "Other options" : "Options"}${more ? " (the first few)" : ""}`, others, false, pick),
  ];
}

/** @param {Play} play */
function whoWins({ answer, over }) {
  if (answer?.draw) return "the game is a draw.";
  return `the ${answer?.first_wins ? "first" : "second"} player wins${over ? ", as there is no move" : ""}.`;
}

export function showCell() {
  if (!state.cell) {
    cellChannel.cancel();
    cellView.replaceChildren();
    return;
  }
  cellChannel.ask(
    { rules: state.rules, position: state.cell },
    (play) => cellView.replaceChildren(...drawPosition(play, whoWins(play))),
    (problem) => cellView.replaceChildren(notice(problem)),
  );
}

/** Returns the moves so far, in the form that the state keeps. */
function turns() {
  return state.moves.split("\n").filter(Boolean);
}

/** @param {Play} play */
function drawGame(play) {
  const byUser = turns().map((turn) => turn[0] === "y");
  let verdict = whoWins(play);
  // The answer is for the player to move, who is the one that did not move last.
  const winner = byUser.at(-1) === play.answer?.first_wins ? "The engine wins" : "You win";
  if (play.played.length && play.over) verdict = `no move is left. ${play.answer?.draw ? "It is a draw" : winner}.`;
  else if (play.played.length && play.answer?.draw) verdict = "you can draw.";
  else if (play.played.length) verdict = play.answer?.first_wins ? "you can win." : "you lose against best play.";
  const history = make("ol", "history", ...play.played.map(({ words }, i) => make("li", "", `${byUser[i] ? "You" : "Engine"}: ${words}`)));
  const focused = playView.contains(document.activeElement);
  playView.replaceChildren(history, ...drawPosition(play, verdict, (move) => advance(move.text)));
  history.scrollTop = history.scrollHeight;
  if (focused) playView.focus();
  turnForm.hidden = false;
  for (const id of ["submit-move", "reply"]) find(id, HTMLButtonElement).disabled = play.over;
  find("undo", HTMLButtonElement).disabled = !play.played.length;
}

/** Plays the user's move, if there is one, and then the engine's. @param {string} [text] */
function advance(text) {
  const before = text ? [...turns(), `y${text}`] : turns();
  problemView.replaceChildren();
  playChannel.ask(
    { rules: state.rules, position: state.position, moves: before.map((turn) => turn.slice(1)), reply: true },
    (play) => {
      update({ moves: play.played.map((move, i) => (before[i]?.[0] ?? "e") + move.text).join("\n") });
      moveInput.value = "";
      drawGame(play);
    },
    (problem) => problemView.replaceChildren(notice(problem)),
  );
}

export function showGame() {
  /** @param {HTMLElement} message */
  const showOnly = (message) => {
    turnForm.hidden = true;
    playView.replaceChildren(message);
  };
  problemView.replaceChildren();
  control("position").value = state.position;
  if (!state.position.trim()) {
    playChannel.cancel();
    showOnly(hint("A position may be of any size that a law can answer."));
    return;
  }
  const question = { rules: state.rules, position: state.position, moves: turns().map((turn) => turn.slice(1)) };
  playChannel.ask(question, drawGame, (problem) => showOnly(notice(problem)));
}

find("ask", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  update({ position: find("position", HTMLInputElement).value, moves: "" });
  showGame();
});
turnForm.addEventListener("submit", (event) => {
  event.preventDefault();
  if (moveInput.value.trim()) advance(moveInput.value);
});
find("reply", HTMLButtonElement).addEventListener("click", () => advance());
find("undo", HTMLButtonElement).addEventListener("click", () => {
  const lastByUser = turns().findLastIndex((turn) => turn[0] === "y");
  update({ moves: turns().slice(0, Math.max(lastByUser, 0)).join("\n") });
  showGame();
});
