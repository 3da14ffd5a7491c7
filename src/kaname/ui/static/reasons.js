// An explanation on screen: its sentences, its lines, and what each of its views draws.
import { COLOR_NAMES, SIGN } from "colors";
import { button, html } from "dom";
import {
  BETTER_SIGN,
  betterMark,
  heatLegend,
  legend,
  legendKey,
  PLAYED_SIGN,
  playedMark,
  signKey,
} from "legends";
import { clamp } from "numbers";
import { linked, subjectsIn, withLetters } from "sentences";
import { ownershipLetter } from "stones";

/**
 * @import { Line } from "line-player"
 * @import { Color, Contrast, Explanation, Reason } from "review-data"
 * @import { Scene } from "stones"
 */

/** @typedef {keyof typeof VIEW_LABELS} View */

export const VIEW_LABELS = {
  reason: "Reason",
  keys: "Key stones",
  versus: "Difference",
  played: "As played",
};

/** Rings are scaled to the strongest relevance, or to this if that is weaker. */
const LEAST_FULL_RELEVANCE = 0.3;
const LEAST_SHARE_RINGED = 0.45;
/** Almost any stone sways the odds of an unlikely move, so only the strongest few are ringed. */
const MOST_RINGED = 4;
/** The change of ownership, out of 2, that is drawn as the largest square. */
const FULL_SHIFT = 1.5;
const SENTENCE_GAP = /(?<=\.) /;

/**
 * @param {Explanation} explanation
 * @returns {View[]}
 */
export function viewsOf({ contrast }) {
  return contrast ? ["reason", "keys", "versus", "played"] : ["reason", "keys", "played"];
}

/**
 * What the board shows on each point that the sentences name.
 * @param {Explanation} explanation
 */
export function signsOf({ move, contrast, reasons = [], summary }) {
  const signs = { [move]: BETTER_SIGN };
  if (contrast) signs[contrast.versus] = PLAYED_SIGN;
  return withLetters([...reasons.map(({ text }) => text), summary], signs);
}

/**
 * What a view lays over the stones.
 * @param {Explanation} explanation
 * @param {View} view
 * @returns {Partial<Scene>}
 */
export function overlays(explanation, view) {
  const { move, color, contrast, heat } = explanation;
  const marks = [betterMark(move)];
  if (contrast) marks.push(playedMark(contrast.versus, color));
  const common = { marks, labels: signsOf(explanation) };
  if (view === "reason") return { ...common, stakes: stakesOf(explanation) };
  if (view === "keys") return { ...common, heat };
  if (view === "versus" && contrast) return { ...common, ...contrastOverlays(contrast, color) };
  return common;
}

/**
 * Each reason under its theme, and then whatever else the summary says.
 * @param {Explanation} explanation
 * @param {Record<string, string>} themes their names
 * @param {(reason: Reason) => void} onShow
 */
export function sentences(explanation, themes, onShow) {
  const { reasons = [], mentions } = explanation;
  const subjects = { mentions, signs: signsOf(explanation) };
  const rest = restOfSummary(explanation);
  const blocks = reasons.map((reason, index) => {
    const theme = themes[reason.theme];
    const attributes = { class: "link", "data-key": `reason ${index}` };
    const show = reason.line.length > 1 && button("Show me", () => onShow(reason), attributes);
    return html(
      "div",
      { class: "reason" },
      html("h3", {}, html("span", { "data-lights": reason.stones.join(" ") }, theme), show),
      html("p", {}, linked(reason.text, subjects)),
    );
  });
  return [blocks, rest && html("p", { class: "summary" }, linked(rest, subjects))];
}

/**
 * The better line and the punishment, as far as there are any.
 * @param {Explanation} explanation
 * @param {string[]} variation stands in for a line that the explanation lacks
 * @returns {Line[]}
 */
export function linesOf(explanation, variation) {
  const { color, contrast, line = [], punishment = [] } = explanation;
  const better = line.length > 0 ? line : variation;
  const worseTitle = contrast ? "Punishment" : `If ${COLOR_NAMES[color]} passes`;
  const lines = [
    { title: contrast ? "Better line" : "What follows", moves: better },
    { title: worseTitle, moves: punishment },
  ];
  return lines
    .filter(({ moves }) => moves.length > 0)
    .map((each) => ({ ...each, color, ...captionOf(explanation, each.moves) }));
}

/**
 * @param {Explanation} explanation
 * @param {View} view
 */
export function viewLegend(explanation, view) {
  const { move, color, contrast, heat } = explanation;
  if (view === "keys") {
    if (Object.keys(heat).length === 0) return legend("No one stone decides Kaname's choice.");
    return [legend("The stones that Kaname's choice depends on:"), heatLegend(move)];
  }
  if (view === "versus" && contrast) {
    const change = `${BETTER_SIGN} in place of ${PLAYED_SIGN}`;
    return [legend(`Squares: who gains with ${change}.`), heatLegend(move, contrast.versus)];
  }
  const hasStakes = view === "reason" && stakesOf(explanation).length > 0;
  return legend(
    hasStakes && legendKey("stake", "stones at stake"),
    contrast && signKey(BETTER_SIGN, "better"),
    contrast && signKey(PLAYED_SIGN, `${COLOR_NAMES[color]}'s move`),
  );
}

/**
 * What the summary adds to the reasons. A sentence about the better move alone gives its gain,
 * which the verdict above the reasons has given already.
 * @param {Explanation} explanation
 */
function restOfSummary({ move, contrast, reasons = [], mentions, summary }) {
  const rest = reasons.reduce((left, { text }) => left.replace(text, ""), summary).trim();
  if (!contrast || reasons.length === 0) return rest;
  const isNews = (/** @type {string} */ sentence) =>
    subjectsIn(sentence, mentions).some((subject) => subject !== move);
  return rest.split(SENTENCE_GAP).filter(isNews).join(" ");
}

/**
 * The weightiest reason that a line shows, if it shows any.
 * @param {Explanation} explanation
 * @param {string[]} moves
 * @returns {Pick<Line, "text" | "stakes">}
 */
function captionOf({ move, reasons = [] }, moves) {
  const [first, reply] = moves;
  const tellingMove = first === move ? first : reply;
  const shown = reasons.find(
    ({ line, text }) => line.join() === moves.join() || subjectsIn(text).includes(tellingMove),
  );
  if (shown) return { text: shown.text, stakes: shown.stones };
  return { text: "This is how Kaname expects play to go on." };
}

/**
 * Those of the weightiest reason that has any.
 * @param {Explanation} explanation
 */
function stakesOf({ reasons = [] }) {
  return reasons.find(({ stones }) => stones.length > 0)?.stones ?? [];
}

/**
 * The stones that most favour one of two moves, and the points that change hands between them.
 * @param {Contrast} contrast
 * @param {Color} mover
 */
function contrastOverlays({ stones, ownership_shift: shifts }, mover) {
  const ranked = stones.toSorted((a, b) => Math.abs(b.relevance) - Math.abs(a.relevance));
  const strongest = Math.max(LEAST_FULL_RELEVANCE, Math.abs(ranked[0]?.relevance ?? 0));
  const heat = ranked
    .slice(0, MOST_RINGED)
    .filter(({ relevance }) => Math.abs(relevance) > LEAST_SHARE_RINGED * strongest)
    .map(({ point, relevance }) => [point, relevance / strongest]);
  const letters = shifts.map((shift) =>
    ownershipLetter(SIGN[mover] * clamp(shift / FULL_SHIFT, -1, 1)),
  );
  return { heat: Object.fromEntries(heat), ownership: letters.join("") };
}
