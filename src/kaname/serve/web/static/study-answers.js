// How the study screen shows the engine's answers: as marks on the board, and on the card.
import { COLOR_NAMES, SIGN, stoneIcon } from "colors";
import { html } from "dom";
import { betterMark, heatLegend, legend, playedMark } from "legends";
import { leadText, percent } from "numbers";

/**
 * @import { Analysis, Lift } from "study-messages"
 * @import { Color, Explanation, MoveReview } from "review-data"
 * @import { Mark } from "stones"
 */

/** @typedef {{ move: string, loss: number }} Attempt someone's answer to a problem */

const SOLVED_WITHIN_POINTS = 1.5;
const LEAST_ODDS_MARKED = 0.01;
const CANDIDATES_LISTED = 4;
const LINE_LENGTH = 8;

/** @param {Attempt} attempt */
export function attemptMark({ move, loss }) {
  return loss >= SOLVED_WITHIN_POINTS ? playedMark(move) : betterMark(move);
}

/**
 * The lifted stones, and how likely each move is without them.
 * @param {string[]} lifted
 * @param {Lift | undefined} lift
 * @returns {Mark[]}
 */
export function liftMarks(lifted, lift) {
  const gaps = lifted.map((point) => ({ point, kind: "lifted" }));
  const odds = (lift?.moves ?? [])
    .filter(({ before, after }) => Math.max(before, after) >= LEAST_ODDS_MARKED)
    .map(({ move, before, after }) => ({
      point: move,
      kind: after >= before ? "rises" : "falls",
      text: percent(after),
    }));
  return [...gaps, ...odds];
}

/**
 * The best move, and what each of the others gains against it.
 * @param {Analysis} analysis
 * @param {Color} mover
 * @returns {Mark[]}
 */
export function candidateMarks({ candidates }, mover) {
  const [best, ...others] = candidates;
  const otherMarks = others.map(({ move, lead }) => {
    const gain = SIGN[mover] * (lead - best.lead);
    return { point: move, kind: "candidate", text: gain.toFixed(1) };
  });
  return [{ point: best.move, kind: "top", text: "best" }, ...otherMarks];
}

/**
 * @param {MoveReview} mistake
 * @param {Attempt | undefined} attempt
 */
export function problemCard(mistake, attempt) {
  return [
    html("h2", {}, stoneIcon(mistake.color), `${COLOR_NAMES[mistake.color]} to play`),
    html("p", {}, attempt ? attemptText(attempt) : problemText(mistake)),
  ];
}

/** @param {Explanation} why */
export function whyCard({ color, move, summary }) {
  return [
    html("h2", {}, stoneIcon(color), `Why ${move}?`),
    html("p", { class: "summary" }, summary),
    heatLegend(move),
  ];
}

/**
 * @param {string[]} lifted
 * @param {Color} mover
 * @param {Lift | undefined} lift
 */
export function liftCard(lifted, mover, lift) {
  const rows = lift?.moves.map(({ move, before, after }) => [
    move,
    percent(before),
    percent(after),
  ]);
  return [
    html("h2", {}, `Without ${lifted.join(", ")}`),
    legend(`How likely ${COLOR_NAMES[mover]}'s moves are. Pick a lifted stone to put it back.`),
    rows && table(["Move", "With", "Without"], rows),
  ];
}

/**
 * @param {string[]} variation
 * @param {Analysis | undefined} analysis
 */
export function variationHeading(variation, analysis) {
  const standing = analysis && html("span", { class: "standing" }, leadText(analysis.lead));
  return html("h2", {}, `Trying ${variation.join(" ")}`, standing);
}

/** @param {Analysis} analysis */
export function candidateTable({ candidates }) {
  const rows = candidates.slice(0, CANDIDATES_LISTED).map(({ move, lead, visits, variation }) => {
    const sequel = variation.slice(1, LINE_LENGTH).join(" ");
    return [move, leadText(lead), String(visits), sequel];
  });
  return table(["Next", "Lead", "Visits", "Then"], rows);
}

/** @param {MoveReview} mistake */
function problemText({ move, loss }) {
  return `In the game, ${move} lost ${loss.toFixed(1)} points. Find something better.`;
}

/** @param {Attempt} attempt */
function attemptText({ move, loss }) {
  if (loss < SOLVED_WITHIN_POINTS) return `Yes: ${move} is good.`;
  return `${move} loses ${loss.toFixed(1)} points. Try again.`;
}

/**
 * The last column takes the width that is left.
 * @param {string[]} headings
 * @param {string[][]} rows
 */
function table(headings, rows) {
  const last = headings.length - 1;
  const head = headings.map((heading) => html("th", {}, heading));
  const body = rows.map((row) =>
    row.map((text, column) => html("td", { class: column === last ? "wide" : null }, text)),
  );
  const lines = [head, ...body].map((cells) => html("tr", {}, cells));
  return html("table", {}, lines);
}
