// What the card beside the board says at each moment of a game of Go.
import { COLOR_NAMES, COLORS, stoneIcon } from "colors";
import { button, html } from "dom";
import { buttonRow, primaryButton } from "forms";
import { heatLegend } from "legends";

/**
 * @import { Count, GoPosition, Points } from "answers"
 * @import { Blunder, SavedGo } from "go-game"
 * @import { Color, Explanation } from "review-data"
 * @import { Table } from "table"
 */

// Results are written as in SGF.
export const BY_RESIGNATION = "+R";
const DRAW = "0";

/** @type {[keyof Points, string][]} */
const KINDS_OF_POINTS = [
  ["territory", "Territory"],
  ["prisoners", "Prisoners"],
  ["stones", "Stones"],
  ["komi", "Komi"],
  ["compensation", "Handicap compensation"],
  ["total", "Total"],
];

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
export function countCard(table, count) {
  const { result, dead } = count;
  return [
    html("h2", {}, `The count: ${result}`),
    pointsTable(count),
    sekiNote(count),
    html("p", {}, "Faded stones are dead. Pick a group to change that."),
    buttonRow(
      primaryButton("Accept", () => table.change({ result, dead })),
      button("Keep playing", () => table.undo()),
    ),
  ];
}

/**
 * @param {string} result
 * @param {Count | null} count none after a resignation
 * @param {() => unknown} onReview
 */
export function resultCard(result, count, onReview) {
  const review = primaryButton("Review this game", onReview);
  return [html("h2", {}, resultText(result)), count && pointsTable(count), buttonRow(review)];
}

/** @param {Count} count */
function pointsTable({ points }) {
  const sides = COLORS.map((color) =>
    html("th", { scope: "col" }, stoneIcon(color), ` ${COLOR_NAMES[color]}`),
  );
  const rows = KINDS_OF_POINTS.filter(([kind]) => isShown(kind, points.W)).map(([kind, label]) => {
    const figures = COLORS.map((color) => html("td", {}, String(points[color][kind])));
    return html("tr", { class: kind }, html("th", { scope: "row" }, label), figures);
  });
  return html("table", { class: "points" }, html("tr", {}, html("td", {}), sides), rows);
}

/**
 * @param {keyof Points} kind
 * @param {Points} white
 */
function isShown(kind, white) {
  return kind === "compensation" ? white.compensation > 0 : white[kind] !== null;
}

/** @param {Count} count */
function sekiNote({ seki, points }) {
  if (seki.length === 0) return null;
  const isByTerritory = points.W.prisoners !== null;
  const eyes = isByTerritory ? ", and their eyes are not territory" : "";
  return html("p", {}, `There is a seki at ${seki[0]}: both sides live${eyes}.`);
}

/** @param {string} result */
function resultText(result) {
  if (result === DRAW) return "A draw.";
  const [winner, margin] = result.split("+");
  const means = result.endsWith(BY_RESIGNATION) ? "resignation" : `${margin} points`;
  return `${COLOR_NAMES[/** @type {Color} */ (winner)]} wins by ${means}.`;
}
