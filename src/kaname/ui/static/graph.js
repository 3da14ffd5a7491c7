// Lead and win rate through a game. Black's side is up.
import { fill, pointerIn, svg } from "dom";
import { range } from "numbers";

/** @import { MoveReview, Position } from "review-data" */
/** @typedef {{ number: number, lead: number, winrate: number }} Estimate */

const WIDTH = 440;
const HEIGHT = 150;

// The edges of the plot, inside its labels.
const LEFT = 44;
const RIGHT = 402;
const TOP = 10;
const BOTTOM = 130;
const MIDDLE = (TOP + BOTTOM) / 2;

const MISTAKE_RADIUS = 3.6;
const LATER_MISS_RADIUS = 1.8;

const LABEL_GAP = 5;
const MOVE_LABELS_Y = 143;
const MOST_MOVE_STEPS = 7;
const ROUND_MOVE_STEPS = [5, 10, 25, 50, 100, 250, 1000];
const ROUND_LEADS = [5, 10, 20, 30, 50, 80, 120, 200, 400];

export class Graph {
  /** The move at the right edge. */
  #lastMove = 1;
  /** The lead at the top edge. */
  #topLead = 1;

  /** @param {(number: number) => void} onPick hears of the move that is pressed or dragged over */
  constructor(onPick) {
    this.node = svg("svg", {
      class: "graph",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": "Lead and win rate by move",
    });
    this.node.addEventListener("pointerdown", (event) => onPick(this.#moveAt(event)));
    this.node.addEventListener("pointermove", (event) => {
      const isDragging = event.buttons !== 0;
      if (isDragging) onPick(this.#moveAt(event));
    });
  }

  /**
   * @param {Position[]} positions
   * @param {MoveReview[]} mistakes
   * @param {MoveReview[]} laterMisses
   * @param {number} current the number of the move on the board
   */
  draw(positions, mistakes, laterMisses, current) {
    const estimates = estimatesIn(positions);
    const largestLead = Math.max(1, ...estimates.map(({ lead }) => Math.abs(lead)));
    this.#topLead = ROUND_LEADS.find((lead) => lead >= largestLead) ?? Math.ceil(largestLead);
    this.#lastMove = Math.max(positions.length - 1, 1);
    const cursor = this.#x(current);
    fill(
      this.node,
      axis(1, `B+${this.#topLead}`, "100%"),
      axis(0, "0", "50%"),
      axis(-1, `W+${this.#topLead}`, "0%"),
      this.#moveLabels(),
      this.#curves(estimates),
      svg("line", { class: "cursor", x1: cursor, x2: cursor, y1: TOP, y2: BOTTOM }),
      laterMisses.map((move) => this.#dot(move, "again", LATER_MISS_RADIUS)),
      mistakes.map((move) => this.#dot(move, `slip ${move.color}`, MISTAKE_RADIUS)),
    );
  }

  /** @param {number} number */
  #x(number) {
    return LEFT + (number / this.#lastMove) * (RIGHT - LEFT);
  }

  /** @param {number} lead */
  #leadY(lead) {
    return y(lead / this.#topLead);
  }

  /** @param {PointerEvent} event */
  #moveAt(event) {
    const share = (pointerIn(this.node, event).x - LEFT) / (RIGHT - LEFT);
    return Math.round(share * this.#lastMove);
  }

  #moveLabels() {
    const last = this.#lastMove;
    const step = ROUND_MOVE_STEPS.find((size) => last / size <= MOST_MOVE_STEPS) ?? last;
    return range(Math.floor(last / step) + 1).map((index) => {
      const number = index * step;
      const place = { x: this.#x(number), y: MOVE_LABELS_Y, "text-anchor": "middle" };
      return svg("text", place, String(number));
    });
  }

  /** @param {Estimate[]} estimates */
  #curves(estimates) {
    const leads = estimates.map(({ number, lead }) => `${this.#x(number)},${this.#leadY(lead)}`);
    const winrates = estimates.map(
      ({ number, winrate }) => `${this.#x(number)},${y(2 * winrate - 1)}`,
    );
    const feet = estimates.map(({ number }) => `${this.#x(number)},${MIDDLE}`);
    const area = [feet[0], ...leads, feet.at(-1)];
    return [
      estimates.length > 0 && svg("polygon", { class: "area", points: area.join(" ") }),
      svg("polyline", { class: "winrate", points: winrates.join(" ") }),
      svg("polyline", { class: "lead", points: leads.join(" ") }),
    ];
  }

  /**
   * @param {MoveReview} move
   * @param {string} kind
   * @param {number} radius
   */
  #dot({ number, lead }, kind, radius) {
    const centre = { cx: this.#x(number), cy: this.#leadY(lead) };
    return svg("circle", { class: kind, ...centre, r: radius });
  }
}

/** @param {number} level from -1 at the bottom to 1 at the top */
function y(level) {
  return MIDDLE - level * (MIDDLE - TOP);
}

/**
 * Those that the review has made so far.
 * @param {Position[]} positions
 */
function estimatesIn(positions) {
  const estimates = [];
  for (const [number, { lead, winrate }] of positions.entries()) {
    if (lead !== undefined && winrate !== undefined) estimates.push({ number, lead, winrate });
  }
  return estimates;
}

/**
 * A line across the plot, with a lead on its left and a win rate on its right.
 * @param {number} level
 * @param {string} lead
 * @param {string} winrate
 */
function axis(level, lead, winrate) {
  const at = y(level);
  return [
    svg("line", { class: "axis", x1: LEFT, x2: RIGHT, y1: at, y2: at }),
    svg("text", { x: LEFT - LABEL_GAP, y: at, "text-anchor": "end" }, lead),
    svg("text", { class: "rate", x: RIGHT + LABEL_GAP, y: at, "text-anchor": "start" }, winrate),
  ];
}
