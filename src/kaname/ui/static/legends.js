// The marks that set a better move against the one played, and the legends that explain a drawing.
import { html } from "dom";

/** @import { Child } from "dom" */

/** @param {string} point */
export function betterMark(point) {
  return { point, kind: "better", text: "★" };
}

/** @param {string} point */
export function playedMark(point) {
  return { point, kind: "played", text: "✕" };
}

/** @param {{ best: string, move: string }} mistake */
export function mistakeMarks({ best, move }) {
  return [betterMark(best), playedMark(move)];
}

/**
 * A line of small print.
 * @param {Child[]} children
 */
export function legend(...children) {
  return html("p", { class: "legend" }, children);
}

/**
 * A sample of a ring or a line, and what it means.
 * @param {"support" | "oppose" | "lead" | "winrate" | "again"} kind
 * @param {string} meaning
 */
export function legendKey(kind, meaning) {
  return html("span", {}, html("i", { class: `key ${kind}` }), meaning);
}

/**
 * What the rings on the stones mean.
 * @param {string} better
 * @param {string} [played] if the rings set `better` against this one move
 */
export function heatLegend(better, played) {
  const opposing = played ? `motivate ✕ ${played}` : "call for play elsewhere";
  return legend(legendKey("support", `motivate ★ ${better}`), legendKey("oppose", opposing));
}
