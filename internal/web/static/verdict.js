// Says in words who wins, and how the score stands.

/** @import {Play} from "./position.js" */

/** Returns the size of a lead, as in " by 3", or "" if there is none. @param {string} [lead] */
function margin(lead) {
  return lead && lead !== "0" ? ` by ${lead.replace("-", "")}` : "";
}

/** The verdict on a position that has only been asked about. @param {Play} play */
export function whoWins({ answer, over, lead }) {
  if (!answer) return "";
  if (answer.draw) return "the game is a draw.";
  const winner = answer.first_wins ? "first" : "second";
  return `the ${winner} player wins${lead ? margin(answer.value) : ""}${over ? ", as there is no move" : ""}.`;
}

/** @param {Play} play @param {boolean} userIsFirst */
function result({ winner, lead, repeats = 0 }, userIsFirst) {
  if (repeats > 1) return "the same position stands for the third time. It is a draw.";
  if (winner === "draw") return "no move is left. It is a draw.";
  return `no move is left. ${(winner === "first") === userIsFirst ? "You win" : "The engine wins"}${margin(lead)}.`;
}

/** The verdict on a game in play. @param {Play} play @param {boolean} userIsFirst */
export function prospects(play, userIsFirst) {
  const { answer, played } = play;
  if (play.over) return result(play, userIsFirst);
  if (!answer) return "";
  if (answer.draw) return "you can draw.";
  const usersTurn = (played.length % 2 === 0) === userIsFirst;
  const by = play.lead ? margin(answer.value) : "";
  return answer.first_wins === usersTurn ? `you can win${by}.` : `you lose${by} against best play.`;
}

/** @param {string} lead of whoever moved first @param {boolean} userIsFirst */
function score(lead, userIsFirst) {
  if (lead === "0") return "The scores are level.";
  return `${lead.startsWith("-") === userIsFirst ? "The engine leads" : "You lead"}${margin(lead)}.`;
}

/**
 * Returns what the position alone does not show: sides, the score, repetition.
 * @param {Play} play @param {boolean} userIsFirst
 */
export function circumstances({ played, sides, lead, repeats, over }, userIsFirst) {
  const sentences = [];
  if (sides && played.length) sentences.push(`You are player ${userIsFirst ? 0 : 1}.`);
  else if (sides) sentences.push("Player 0 moves first. To be player 1, let the engine move.");
  if (over || !played.length) return sentences.join(" ");
  if (lead) sentences.push(score(lead, userIsFirst));
  if (repeats) sentences.push("This position has come back. If it does so again, the game is a draw.");
  return sentences.join(" ");
}
