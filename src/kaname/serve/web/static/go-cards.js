// What the card beside the board says at each moment of a game of Go.
import { COLOR_NAMES } from "colors";
import { button, html } from "dom";
import { buttonRow, primaryButton } from "forms";
import { heatLegend } from "legends";

/**
 * @import { Count, GoPosition } from "answers"
 * @import { Blunder, SavedGo } from "go-game"
 * @import { Color, Explanation } from "review-data"
 * @import { Table } from "table"
 */

// Results are written as in SGF.
export const BY_RESIGNATION = "+R";
const DRAW = "0";

/** @param {string | undefined} lastMove */
export function turnCard(lastMove) {
  const heading = html("h2", {}, "Your move");
  if (!lastMove) return heading;
  const hasPassed = lastMove === "pass";
  const news = hasPassed
    ? "Kaname passed. Pass too to count the game."
    : `Kaname played ${lastMove}.`;
  return [heading, html("p", {}, news)];
}

/** @param {Explanation} hint */
export function hintCard({ move, summary }) {
  return [html("h2", {}, `Hint: ${move}`), html("p", {}, summary), heatLegend(move)];
}

/**
 * @param {Table<SavedGo, GoPosition>} table
 * @param {Blunder} blunder
 */
export function blunderCard(table, { move, loss, best, explanation }) {
  return [
    html("h2", { class: "loss" }, `${move} loses about ${Math.round(loss)} points`),
    html("p", {}, explanation.summary),
    heatLegend(best),
    buttonRow(
      primaryButton("Take it back", () => table.undo()),
      button("Play on", () => table.change({ blunder: null })),
    ),
  ];
}

/**
 * @param {Table<SavedGo, GoPosition>} table
 * @param {Count} count
 */
export function countCard(table, { result, dead }) {
  return [
    html("h2", {}, `The count: ${result}`),
    html("p", {}, "Faded stones are dead. Pick a group to change that."),
    buttonRow(
      primaryButton("Accept", () => table.change({ result, dead })),
      button("Keep playing", () => table.undo()),
    ),
  ];
}

/**
 * @param {string} result
 * @param {() => unknown} onReview
 */
export function resultCard(result, onReview) {
  const review = primaryButton("Review this game", onReview);
  return [html("h2", {}, resultText(result)), buttonRow(review)];
}

/** @param {string} result */
function resultText(result) {
  if (result === DRAW) return "A draw.";
  const [winner, margin] = result.split("+");
  const means = result.endsWith(BY_RESIGNATION) ? "resignation" : `${margin} points`;
  return `${COLOR_NAMES[/** @type {Color} */ (winner)]} wins by ${means}.`;
}
