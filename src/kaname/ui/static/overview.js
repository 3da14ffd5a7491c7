// The summary at the head of a review: how each player did, the turning point and the best finds.
import { COLOR_NAMES, stoneIcon } from "colors";
import { html, withCommas } from "dom";
import { moveLink, reviewedColors } from "mistakes";

/** @import { Color, Grade, PlayerSummary, ReviewData } from "review-data" */

const PHASE_HEADINGS = ["Opening", "Middle game", "Endgame"];
/** @type {[Grade, string][]} */
const GRADE_HEADINGS = [
  ["best", "Best"],
  ["good", "Good"],
  ["inaccuracy", "Inaccuracies"],
  ["mistake", "Mistakes"],
  ["blunder", "Blunders"],
];

/**
 * @param {ReviewData} data
 * @param {(number: number) => void} onPick
 */
export function overviewContent(data, onPick) {
  const gradeHeadings = GRADE_HEADINGS.map(([, heading]) => heading);
  return [
    data.caution && html("p", { class: "warning" }, data.caution),
    playerTable(data, "Points lost per move", PHASE_HEADINGS, lossesByPhase),
    playerTable(data, "Number of moves", gradeHeadings, countsByGrade),
    html("p", { class: "story" }, turningPoint(data, onPick), finds(data, onPick)),
  ];
}

/** @param {PlayerSummary} summary */
function lossesByPhase({ phases }) {
  return phases.map((phase) => phase.loss_a_move?.toFixed(1) ?? "–");
}

/** @param {PlayerSummary} summary */
function countsByGrade({ grades }) {
  return GRADE_HEADINGS.map(([grade]) => String(grades[grade]));
}

/**
 * A row for each player who is reviewed.
 * @param {ReviewData} data
 * @param {string} caption
 * @param {string[]} headings
 * @param {(summary: PlayerSummary) => string[]} figuresOf
 */
function playerTable(data, caption, headings, figuresOf) {
  /** @param {Color} color */
  function row(color) {
    const summary = /** @type {PlayerSummary} */ (data.summary[color]);
    const cells = figuresOf(summary).map((figure) => html("td", {}, figure));
    return html("tr", {}, html("th", { scope: "row" }, stoneIcon(color)), cells);
  }

  const columns = headings.map((heading) => html("th", { scope: "col" }, heading));
  const head = html("tr", {}, html("td"), columns);
  return html("table", {}, html("caption", {}, caption), head, reviewedColors(data).map(row));
}

/**
 * @param {ReviewData} data
 * @param {(number: number) => void} onPick
 */
function turningPoint({ turning_point: number, moves }, onPick) {
  if (number === null) return null;
  const { color, move } = moves[number];
  const link = moveLink(number, onPick, `move ${number}`);
  return html("span", {}, "Turning point: ", link, `, ${COLOR_NAMES[color]}'s ${move}.`);
}

/**
 * @param {ReviewData} data
 * @param {(number: number) => void} onPick
 */
function finds(data, onPick) {
  return reviewedColors(data).map((color) => {
    const own = data.finds.filter(({ number }) => data.moves[number].color === color);
    if (own.length === 0) return null;
    const links = own.map(({ number }) => moveLink(number, onPick, `move ${number}`));
    const heading = own.length > 1 ? "best finds" : "best find";
    return html("span", {}, `${COLOR_NAMES[color]}'s ${heading}: `, withCommas(links), ".");
  });
}
