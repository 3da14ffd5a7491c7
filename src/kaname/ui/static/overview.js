// A review's summary: how each player did, the turning point, the finds, and how far to trust it.
import { COLOR_NAMES } from "colors";
import { html, withCommas } from "dom";
import { moveLink, reviewedColors } from "mistakes";

/** @import { Grade, PlayerSummary, ReviewData } from "review-data" */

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
    playerTable(data, "Points lost per move", PHASE_HEADINGS, lossesByPhase),
    playerTable(data, "Number of moves", gradeHeadings, countsByGrade),
    html("p", { class: "story" }, turningPoint(data, onPick), finds(data, onPick)),
    html(
      "div",
      { class: "footer" },
      recordNotes(data),
      html("p", {}, data.note),
      data.offer && html("p", { class: "offer" }, data.offer),
    ),
  ];
}

/**
 * What had to be assumed or repaired to read the record.
 * @param {ReviewData} data
 */
export function recordNotes({ warnings }) {
  return warnings.map((warning) => html("p", { class: "warning" }, `Note: ${warning}.`));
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
 * A column for each player who is reviewed.
 * @param {ReviewData} data
 * @param {string} caption
 * @param {string[]} headings
 * @param {(summary: PlayerSummary) => string[]} figuresOf
 */
function playerTable(data, caption, headings, figuresOf) {
  const colors = reviewedColors(data);
  const columns = colors.map((color) =>
    figuresOf(/** @type {PlayerSummary} */ (data.summary[color])),
  );
  const players = colors.map((color) => html("th", { scope: "col" }, COLOR_NAMES[color]));
  const rows = headings.map((heading, index) => {
    const cells = columns.map((figures) => html("td", {}, figures[index]));
    return html("tr", {}, html("th", { scope: "row" }, heading), cells);
  });
  return html("table", {}, html("tr", {}, html("th", { scope: "col" }, caption), players), rows);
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
