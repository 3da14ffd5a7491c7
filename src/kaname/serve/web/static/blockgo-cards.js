// What Block Go's card says at each moment of a game, and the glows that go with an explanation.
import { SIDE_NAMES } from "blockgo-pieces";
import { html } from "dom";
import { primaryButton } from "forms";
import { legend } from "legends";

/**
 * @import { BlockPosition, PieceExplanation } from "answers"
 * @import { Board } from "board"
 */

/**
 * An explanation of the move with this `index` in the game, or with none of a hint.
 * @typedef {PieceExplanation & { index?: number }} Why
 */

const KOMI = 3.5;
/** Glows are scaled to the strongest relevance, or to this share of the move's probability. */
const LEAST_FULL_SHARE = 0.3;
const FAINTEST_GLOW = 0.3;
const GLOW_HELP =
  "Kaname lifted each piece in turn. A yellow glow: the move needs that piece. " +
  "Grey: that piece calls for another move.";

/**
 * @param {string} heading
 * @param {boolean} isPieceWaiting
 */
export function turnCard(heading, isPieceWaiting) {
  const advice = isPieceWaiting
    ? "Tap the piece again to put it down."
    : "Choose a piece. Tap it again to turn it. Then pick a green dot.";
  return [html("h2", {}, heading), html("p", {}, advice)];
}

/** @param {Why} why */
export function whyCard({ move, summary, index }) {
  const heading = index === undefined ? `Hint: ${move}` : `Why ${move}?`;
  return [html("h2", {}, heading), html("p", {}, summary), legend(GLOW_HELP)];
}

/**
 * @param {BlockPosition} position
 * @param {() => unknown} onPlayAgain
 */
export function resultCard({ points }, onPlayAgain) {
  const winner = points.B > points.W ? SIDE_NAMES.B : SIDE_NAMES.W;
  const blue = `Blue has ${points.W - KOMI}, and ${KOMI} for going second.`;
  return [
    html("h2", {}, `${winner} wins by ${Math.abs(points.B - points.W)}!`),
    html("p", {}, `Red has ${points.B} points. ${blue}`),
    primaryButton("Play again", onPlayAgain),
  ];
}

/**
 * The pieces that matter most to the move explained.
 * @param {Why} why
 * @param {Board} board
 */
export function glowsOf({ pieces, probability }, board) {
  const strengths = pieces.map(({ relevance }) => Math.abs(relevance));
  const strongest = Math.max(LEAST_FULL_SHARE * probability, ...strengths);
  return pieces
    .map(({ move, relevance }) => ({ points: pointsOf(move, board), value: relevance / strongest }))
    .filter(({ value }) => Math.abs(value) > FAINTEST_GLOW);
}

/**
 * From the top left.
 * @param {string} move such as "A1-B1-C1-D1"
 * @param {Board} board
 */
export function pointsOf(move, board) {
  const points = move.split("-").map((name) => board.pointNamed(name));
  return points.sort((one, other) => one - other);
}
