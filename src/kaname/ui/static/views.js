// The views of one move in a review: what each draws on the board, and what its card says.
import { COLOR_NAMES, SIGN, stoneIcon } from "colors";
import { html, toggle } from "dom";
import { heatLegend, legend, mistakeMarks } from "legends";
import { clamp, leadText, percent } from "numbers";
import { ownershipLetter } from "stones";

/**
 * @import { MistakeExplanation, Position, ReviewData } from "review-data"
 * @import { Scene } from "stones"
 */

/**
 * @typedef {keyof typeof VIEW_LABELS} View
 * @typedef {{ data: ReviewData, number: number, view: View }} Place
 */

const VIEW_LABELS = { played: "As played", why: "Why", line: "Better line", versus: "Difference" };

/** Rings are scaled to the strongest relevance, or to this if that is weaker. */
const LEAST_FULL_RELEVANCE = 0.3;
const LEAST_SHARE_RINGED = 0.45;
/** The change of ownership, out of 2, that is drawn as the largest square. */
const FULL_SHIFT = 1.5;

/**
 * @param {ReviewData} data
 * @param {number} number
 * @returns {View[]}
 */
export function viewsOf(data, number) {
  if (number in data.explanations) return ["played", "why", "line", "versus"];
  const move = data.moves[number];
  const hasBetter = move !== undefined && move.best !== move.move;
  return hasBetter ? ["played", "line"] : ["played"];
}

/**
 * How many moves are on the board: every view but "played" shows it before the move.
 * @param {Place} place
 */
export function movesShown({ number, view }) {
  return view === "played" ? number : number - 1;
}

/**
 * @param {Place} place
 * @param {boolean} showsOwnership
 * @returns {Scene}
 */
export function viewScene(place, showsOwnership) {
  const { data, number, view } = place;
  const { stones, ownership } = data.positions[movesShown(place)];
  const scene = showsOwnership ? { stones, ownership } : { stones };
  const move = data.moves[number];
  const explanation = data.explanations[number];
  switch (view) {
    case "played":
      return { ...scene, last: data.played[number - 1]?.move };
    case "line":
      return { ...scene, line: { color: move.color, moves: move.variation } };
    case "why":
      return { ...scene, marks: mistakeMarks(move), heat: explanation.heat };
    case "versus":
      return { ...scene, marks: mistakeMarks(move), ...contrastOverlays(explanation) };
  }
}

/**
 * @param {Place} place
 * @param {(view: View) => void} onChoose
 */
export function viewCard(place, onChoose) {
  const { data, number } = place;
  const explanation = data.explanations[number];
  const repeats = data.repeats[number] ?? [];
  const tabs = viewsOf(data, number).map((view) =>
    toggle(VIEW_LABELS[view], view === place.view, () => onChoose(view)),
  );
  return [
    html("h2", {}, title(place), standing(data.positions[number])),
    html("p", {}, verdict(place)),
    explanation && html("p", { class: "summary" }, explanation.summary),
    repeats.length > 0 && legend(`Also missed at ${repeats.join(", ")}.`),
    tabs.length > 1 && html("div", { class: "tabs" }, tabs),
    viewLegend(place),
  ];
}

/**
 * The stones that most favour one of two moves, and the points that change hands between them.
 * @param {MistakeExplanation} explanation
 */
function contrastOverlays({ contrast, color }) {
  const strengths = contrast.stones.map(({ relevance }) => Math.abs(relevance));
  const strongest = Math.max(LEAST_FULL_RELEVANCE, ...strengths);
  const heat = contrast.stones
    .filter(({ relevance }) => Math.abs(relevance) > LEAST_SHARE_RINGED * strongest)
    .map(({ point, relevance }) => [point, relevance / strongest]);
  const letters = contrast.ownership_shift.map((shift) =>
    ownershipLetter(SIGN[color] * clamp(shift / FULL_SHIFT, -1, 1)),
  );
  return { heat: Object.fromEntries(heat), ownership: letters.join("") };
}

/** @param {Place} place */
function title({ data, number }) {
  if (number === 0) return "Start";
  const { color, move } = data.played[number - 1];
  return [stoneIcon(color), `Move ${number}: ${move}`];
}

/** @param {Position} position */
function standing({ lead, winrate }) {
  if (lead === undefined || winrate === undefined) return null;
  return html("span", { class: "standing" }, `${leadText(lead)} · Black ${percent(winrate)}`);
}

/** @param {Place} place */
function verdict({ data, number }) {
  if (number === 0) return "Step through the game, or pick a mistake.";
  if (!(number in data.moves)) return null;
  const { move, best, loss } = data.moves[number];
  if (move === best) return "Kaname's choice too.";
  if (number in data.explanations) {
    const cost = html("b", { class: "loss" }, `Loses ${loss.toFixed(1)} points.`);
    return [cost, " Better: ", html("b", {}, best), "."];
  }
  const margin = loss >= 1 ? `about ${loss.toFixed(0)} at a quick look` : "less than a point";
  return `Kaname prefers ${best}, by ${margin}.`;
}

/** @param {Place} place */
function viewLegend({ data, number, view }) {
  if (view === "played") return null;
  const { color, move, best, variation } = data.moves[number];
  if (view === "why") return heatLegend(best);
  if (view === "line") return legend(variation.join(" "));
  return [
    heatLegend(best, move),
    legend(`Squares show who gains each point if ${COLOR_NAMES[color]} plays ★ in place of ✕.`),
  ];
}
