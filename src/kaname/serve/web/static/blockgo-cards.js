// What Block Go's card says on a turn, and at the end.
import { SIDE_NAMES } from "blockgo-pieces";
import { SIGN } from "colors";
import { html } from "dom";
import { buttonRow, primaryButton } from "forms";

/**
 * @import { BlockPosition } from "answers"
 * @import { Card } from "lens"
 */

const KOMI = 3.5;
const CAPTURED = "The pale pieces were shut in with no land, so they are captured.";

/**
 * @param {string} heading
 * @param {boolean} isPieceWaiting
 * @returns {Card}
 */
export function turnCard(heading, isPieceWaiting) {
  const advice = isPieceWaiting
    ? "Tap the piece again to put it down."
    : "Choose a piece. Tap it again to turn it. Then pick a green dot.";
  return { heading, body: html("p", {}, advice) };
}

/**
 * @param {BlockPosition} position
 * @param {() => unknown} onPlayAgain
 * @returns {Card}
 */
export function resultCard({ points, pieces, owners }, onPlayAgain) {
  const winner = points.B > points.W ? SIDE_NAMES.B : SIDE_NAMES.W;
  const blue = `Blue has ${points.W - KOMI}, and ${KOMI} for going second.`;
  const hasCaptives = pieces.some((piece) =>
    piece.points.some((point) => owners[point] !== SIGN[piece.color]),
  );
  const heading = `${winner} wins by ${Math.abs(points.B - points.W)}!`;
  const body = [
    html("p", {}, `Nobody can place another piece. Red has ${points.B} points. ${blue}`),
    hasCaptives && html("p", {}, CAPTURED),
  ];
  return { heading, body, foot: buttonRow(primaryButton("Play again", onPlayAgain)) };
}
