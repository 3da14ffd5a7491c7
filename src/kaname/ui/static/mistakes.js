// Each player's list of mistakes.
import { COLOR_NAMES, COLORS, stoneIcon } from "colors";
import { button, html } from "dom";
import { legend } from "legends";

/** @import { MoveReview, ReviewData } from "review-data" */

/**
 * The moves that the review explains, the worst first.
 * @param {ReviewData} data
 */
export function mistakesOf(data) {
  const moves = Object.keys(data.explanations).map((number) => data.moves[Number(number)]);
  return moves.sort((one, other) => other.loss - one.loss);
}

/**
 * @param {ReviewData} data
 * @param {number} current the number of the move on the board
 * @param {(number: number) => void} onPick
 */
export function mistakeLists(data, current, onPick) {
  const mistakes = mistakesOf(data);

  /** @param {MoveReview} mistake */
  function row({ number, move, best, loss }) {
    const label = [
      html("span", { class: "bar", style: `width: ${(100 * loss) / mistakes[0].loss}%` }),
      html("small", {}, String(number)),
      html("span", {}, `${move} → ${best}`),
      html("b", {}, `−${loss.toFixed(1)}`),
    ];
    const attributes = {
      "data-key": `mistake ${number}`,
      "aria-current": number === current ? "true" : null,
    };
    const control = button(label, () => onPick(number), attributes);
    return html("li", {}, control);
  }

  const whenEmpty = data.unfinished ? "Still looking…" : "None stood out.";
  return COLORS.map((color) => {
    const own = mistakes.filter((mistake) => mistake.color === color);
    return html(
      "section",
      { class: "panel", "data-color": color },
      html("h2", {}, stoneIcon(color), `${COLOR_NAMES[color]}'s mistakes`),
      own.length > 0 ? html("ol", {}, own.map(row)) : legend(whenEmpty),
    );
  });
}
