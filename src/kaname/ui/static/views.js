// The views of one move in a review: what each draws on the board, and what its card says.
import { COLOR_NAMES, SIGN, stoneIcon } from "colors";
import { html, toggle, withCommas } from "dom";
import { betterMark, heatLegend, legend, mistakeMarks } from "legends";
import { firstMiss, moveLink } from "mistakes";
import { clamp, leadText, percent } from "numbers";
import { ownershipLetter } from "stones";

/**
 * @import { MistakeExplanation, Position, ReviewData } from "review-data"
 * @import { Scene } from "stones"
 */

/**
 * @typedef {keyof typeof VIEW_LABELS} View
 * @typedef {{ data: ReviewData, number: number, view: View }} Place
 * @typedef {(number: number, view: View) => void} Go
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
      return { ...scene, last: data.played[number - 1]?.move, marks: missedSpot(place) };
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
 * @param {Go} go
 */
export function viewCard(place, go) {
  const { data, number } = place;
  const explanation = data.explanations[number];
  const comment = data.comments[number];
  const tabs = viewsOf(data, number).map((view) =>
    toggle(VIEW_LABELS[view], view === place.view, () => go(number, view)),
  );
  return [
    html("h2", {}, title(place), standing(data.positions[number])),
    html("p", {}, verdict(place)),
    explanation && html("p", { class: "summary" }, explanation.summary),
    episodeLinks(place, go),
    tabs.length > 1 && html("div", { class: "tabs" }, tabs),
    viewLegend(place),
    comment && recordComment(comment),
  ];
}

/**
 * A later miss shows the spot that is still waiting.
 * @param {Place} place
 */
function missedSpot({ data, number }) {
  return firstMiss(data, number) === undefined ? [] : [betterMark(data.moves[number].best)];
}

/**
 * From a mistake to its later misses, or from one of those back to the mistake.
 * @param {Place} place
 * @param {Go} go
 */
function episodeLinks({ data, number }, go) {
  const first = firstMiss(data, number);
  if (first !== undefined) {
    const link = moveLink(first, () => go(first, "why"), `move ${first}`);
    return html("p", {}, "The same spot was first missed at ", link, ".");
  }
  const repeats = data.repeats[number] ?? [];
  if (repeats.length === 0) return null;
  const links = repeats.map((repeat) => moveLink(repeat, () => go(repeat, "played")));
  return html("small", {}, "Later moves that miss the same spot: ", withCommas(links), ".");
}

/** @param {string} comment */
function recordComment(comment) {
  const text = html("p", { class: "comment", tabindex: 0 }, comment);
  return html("blockquote", {}, html("small", {}, "From the record"), text);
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
  const grade = data.moves[number]?.grade;
  return [stoneIcon(color), `Move ${number}: ${move}`, grade && html("small", {}, grade)];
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
  const { move, best, loss, grade } = data.moves[number];
  const find = data.finds.find((each) => each.number === number);
  if (find) {
    return `A good find: ${find.gain.toFixed(1)} points better than the obvious ${find.obvious}.`;
  }
  if (move === best) return "Kaname's choice too.";
  if (grade === undefined) return null;
  if (grade === "best") return `As good as Kaname's choice, ${best}.`;
  if (grade === "good") return `Kaname prefers ${best}, by ${loss.toFixed(1)} points.`;
  const cost = html("b", { class: "loss" }, `Loses ${loss.toFixed(1)} points.`);
  const isTurningPoint = number === data.turning_point;
  return [cost, " Better: ", html("b", {}, best), ".", isTurningPoint && " The game turns here."];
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
