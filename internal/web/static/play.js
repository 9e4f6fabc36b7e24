// A game against the engine.

/** @import {Problem} from "./api.js" */
/** @import {Play} from "./position.js" */
/** @import {GameRecord, Turn} from "./record.js" */
import { Channel } from "./api.js";
import { onAsk, showAskBox } from "./ask.js";
import { bind } from "./controls.js";
import { find, hint, make, notice } from "./dom.js";
import { markFault } from "./editor.js";
import { drawPosition, note, reveal } from "./position.js";
import { isUserFirst, loadRecord, redo, rewind, saveRecord, undo } from "./record.js";
import { state, update } from "./state.js";
import { circumstances, prospects, whoWins } from "./verdict.js";

const panel = find("play-panel", HTMLElement);
const view = find("play", HTMLElement);
const problemView = find("move-problem", HTMLElement);
const turnForm = find("turn", HTMLFormElement);
const moveInput = find("move", HTMLInputElement);
/** @type {Channel<Play>} */
const turnChannel = new Channel("turn", view);
/** Seeks a verdict for which the turn did not wait. @type {Channel<Play>} */
const verdictChannel = new Channel("play");

/** The longest move that serves as an example in the box, in characters. */
const longestExample = 30;

/** The starting position and the moves of the game in view, as the state had them. */
let inView = "";
/** The legal part of that game. @type {GameRecord} */
let current = { made: [], undone: [] };
/** What Undo or Redo is about to show, so that quick presses add up. @type {GameRecord | undefined} */
let wanted;

function gameInState() {
  return `${state.position}\n${state.moves}`;
}

/** @param {Turn[]} made */
function question(made) {
  return { rules: state.rules, position: state.position, moves: made.map(({ text }) => text) };
}

/** @param {Play} play @param {Turn[]} made */
function drawHistory({ played }, made) {
  const items = played.map(({ words }, i) => make("li", "", `${made[i].byUser ? "You" : "Engine"}: ${words}`));
  return make("ol", "history", ...items);
}

/** @param {Play} play @param {Turn[]} made */
function drawGame(play, made) {
  const userIsFirst = isUserFirst(made);
  const verdict = made.length ? prospects(play, userIsFirst) : whoWins(play);
  const status = circumstances(play, userIsFirst);
  const history = drawHistory(play, made);
  const hadFocus = view.contains(document.activeElement);
  view.replaceChildren(
    history,
    ...(status ? [make("p", "status", status)] : []),
    ...drawPosition(play, verdict, (move) => playMove(move.text)),
  );
  history.scrollTop = history.scrollHeight;
  if (hadFocus) view.focus({ preventScroll: true });
  markFault("play", [play.refused, play.stuck, play.stopped].find((problem) => problem?.line));
}

/** @param {Play} play */
function setControls({ over, options, refused }) {
  const example = options.find(({ text }) => text.length <= longestExample);
  moveInput.placeholder = example ? `Your move, as in: ${example.text}` : "Your move";
  find("submit-move", HTMLButtonElement).disabled = over;
  find("reply", HTMLButtonElement).disabled = over;
  find("undo", HTMLButtonElement).disabled = !current.made.length;
  find("redo", HTMLButtonElement).disabled = !current.undone.length || Boolean(refused);
  turnForm.hidden = false;
}

/** Shows as much of a record as is legal. @param {Play} play @param {GameRecord} record */
function show(play, record) {
  inView = gameInState();
  wanted = undefined;
  current = rewind(record, play.played.length);
  const { made } = current;
  drawGame(play, made);
  setControls(play);
  problemView.replaceChildren(...explainStop(play, record));
  if (!play.pending) return;
  verdictChannel.ask(
    question(made),
    (judged) => drawGame({ ...judged, played: play.played }, made),
    (stopped) => drawGame({ ...play, stopped, pending: false }, made),
  );
}

/** Says why the game goes no further, if it should have. @param {Play} play @param {GameRecord} record */
function explainStop({ played, refused, stuck }, { made }) {
  if (stuck) return [notice({ ...stuck, message: `the engine has made no move: ${stuck.message}` })];
  if (!refused) return [];
  const which = `move ${played.length + 1}, "${made[played.length].text}"`;
  return [note(`the game stops before ${which}: ${refused.message}. The rest is kept until you move again.`)];
}

/** @param {HTMLElement} message */
function showOnly(message) {
  inView = "";
  turnForm.hidden = true;
  problemView.replaceChildren();
  view.replaceChildren(message);
}

/** Reports a failure. A game that has begun stays in view. @param {Problem} problem */
function fail(problem) {
  wanted = undefined;
  markFault("play", problem);
  if (inView === gameInState()) problemView.replaceChildren(notice(problem));
  else showOnly(notice(problem));
}

/** @param {Turn[]} made @param {boolean} reply whether the engine adds a move @param {(play: Play) => void} answered */
function askTurn(made, reply, answered) {
  verdictChannel.cancel();
  turnChannel.ask({ ...question(made), reply }, answered, fail);
}

/** Plays the user's move, if there is one, and then the engine's. @param {string} [text] */
function playMove(text) {
  const before = text ? [...current.made, { byUser: true, text }] : current.made;
  askTurn(before, true, (play) => {
    if (play.refused) {
      show({ ...play, refused: undefined }, current);
      fail(play.refused);
      return;
    }
    const made = play.played.map((move, i) => ({ byUser: Boolean(before[i]?.byUser), text: move.text }));
    const record = { made, undone: [] };
    saveRecord(record);
    if (text === moveInput.value) {
      moveInput.value = "";
      update({ move: "" });
    }
    show(play, record);
  });
}

/** Goes to another point of the same game. @param {GameRecord} record */
function goTo(record) {
  wanted = record;
  askTurn(record.made, false, (play) => {
    saveRecord(record);
    show(play, record);
  });
}

/** Shows the game that the state holds. @param {() => void} [shown] */
function showState(shown) {
  if (!state.position.trim()) {
    turnChannel.cancel();
    verdictChannel.cancel();
    markFault("play");
    showOnly(hint("A position may be of any size that a law can answer."));
    return;
  }
  const record = loadRecord();
  verdictChannel.cancel();
  turnChannel.ask(
    question(record.made),
    (play) => {
      show(play, record);
      shown?.();
    },
    (problem) => {
      fail(problem);
      shown?.();
    },
  );
}

export function showGame() {
  showState();
  showAskBox();
}

// The second half of a double click would land on whatever the engine's reply has put under the pointer.
let lastClickMoved = false;
panel.addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && lastClickMoved) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    lastClickMoved = event.target instanceof Element && event.target.matches(".move");
  },
  { capture: true },
);

onAsk(() => showState(() => reveal(panel)));
bind("move");
turnForm.addEventListener("submit", (event) => {
  event.preventDefault();
  if (moveInput.value.trim()) playMove(moveInput.value);
});
find("reply", HTMLButtonElement).addEventListener("click", () => playMove());
find("undo", HTMLButtonElement).addEventListener("click", () => goTo(undo(wanted ?? current)));
find("redo", HTMLButtonElement).addEventListener("click", () => goTo(redo(wanted ?? current)));
