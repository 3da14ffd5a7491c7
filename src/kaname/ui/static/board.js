// An empty board and its geometry. It knows no game: each one draws its own things in `layer`.
// A point is an index, row by row from the top left.
import { pointerIn, svg } from "dom";
import { range } from "numbers";

/**
 * @import { Attributes } from "dom"
 * @import { BoardShape } from "review-data"
 */

/** The distance between two lines, in the drawing's units. */
export const UNIT = 40;
/** Stands for a pass, or for a place off the board. */
export const NO_POINT = -1;

const COLUMNS = "ABCDEFGHJKLMNOPQRST";
// These three are in units.
const MARGIN = 1.25;
const COORDINATE_GAP = 0.85;
const STAR_RADIUS = 0.09;

export class Board {
  /** @param {BoardShape} shape */
  constructor({ width, height, stars }) {
    this.width = width;
    this.height = height;
    this.layer = svg("g");
    const corner = -MARGIN * UNIT;
    const across = (width - 1 + 2 * MARGIN) * UNIT;
    const down = (height - 1 + 2 * MARGIN) * UNIT;
    const viewBox = `${corner} ${corner} ${across} ${down}`;
    this.node = svg(
      "svg",
      { class: "board", viewBox, role: "img", "aria-label": "Go board" },
      gradients(),
      svg("rect", {
        x: corner,
        y: corner,
        width: across,
        height: down,
        rx: 10,
        fill: "url(#wood)",
      }),
      this.#grid(),
      stars.map((point) => this.disc(point, STAR_RADIUS, { class: "star" })),
      this.#coordinates(),
      this.layer,
    );
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  point(row, column) {
    return row * this.width + column;
  }

  /** @param {number} point */
  row(point) {
    return Math.floor(point / this.width);
  }

  /** @param {number} point */
  column(point) {
    return point % this.width;
  }

  /** @param {string} name such as "D4", or "pass" */
  pointNamed(name) {
    if (name === "pass") return NO_POINT;
    return this.point(this.height - Number(name.slice(1)), COLUMNS.indexOf(name[0]));
  }

  /** @param {number} point */
  name(point) {
    return `${COLUMNS[this.column(point)]}${this.height - this.row(point)}`;
  }

  /** @param {number} point */
  centre(point) {
    return { x: this.column(point) * UNIT, y: this.row(point) * UNIT };
  }

  /**
   * The point under the pointer.
   * @param {MouseEvent} event
   */
  pointAt(event) {
    const { x, y } = pointerIn(this.node, event);
    const row = Math.round(y / UNIT);
    const column = Math.round(x / UNIT);
    const isOnBoard = row >= 0 && row < this.height && column >= 0 && column < this.width;
    return isOnBoard ? this.point(row, column) : NO_POINT;
  }

  /**
   * @param {number} point
   * @param {number} radius in units
   * @param {Attributes} attributes
   */
  disc(point, radius, attributes = {}) {
    const { x, y } = this.centre(point);
    return svg("circle", { cx: x, cy: y, r: radius * UNIT, ...attributes });
  }

  /**
   * @param {number} point
   * @param {number} side in the drawing's units
   * @param {Attributes} attributes
   */
  square(point, side, attributes = {}) {
    const { x, y } = this.centre(point);
    const corner = { x: x - side / 2, y: y - side / 2 };
    return svg("rect", { ...corner, width: side, height: side, ...attributes });
  }

  #grid() {
    const rows = range(this.height).map((row) => `M0 ${row * UNIT}H${(this.width - 1) * UNIT}`);
    const bottom = (this.height - 1) * UNIT;
    const columns = range(this.width).map((column) => `M${column * UNIT} 0V${bottom}`);
    return svg("path", { class: "grid", d: [...rows, ...columns].join("") });
  }

  #coordinates() {
    const letters = range(this.width).map((column) => [
      coordinate(column, -COORDINATE_GAP, COLUMNS[column]),
      coordinate(column, this.height - 1 + COORDINATE_GAP, COLUMNS[column]),
    ]);
    const numbers = range(this.height).map((row) => [
      coordinate(-COORDINATE_GAP, row, String(this.height - row)),
      coordinate(this.width - 1 + COORDINATE_GAP, row, String(this.height - row)),
    ]);
    return [letters, numbers];
  }
}

/**
 * @param {number} column
 * @param {number} row
 * @param {string} text
 */
function coordinate(column, row, text) {
  return svg("text", { class: "coordinate", x: column * UNIT, y: row * UNIT }, text);
}

function gradients() {
  const shine = { cx: 0.36, cy: 0.3, r: 0.75 };
  const black = [stop(0, "#5d5f66"), stop(0.45, "#232428"), stop(1, "#0b0b0d")];
  const white = [stop(0, "#fff"), stop(0.6, "#f1f0ea"), stop(1, "#c9c7be")];
  const wood = [stop(0, "#efd7a4"), stop(1, "#e2c283")];
  return svg(
    "defs",
    {},
    svg("radialGradient", { id: "stone-B", ...shine }, black),
    svg("radialGradient", { id: "stone-W", ...shine }, white),
    svg("linearGradient", { id: "wood", x2: 1, y2: 1 }, wood),
  );
}

/**
 * @param {number} offset
 * @param {string} color
 */
function stop(offset, color) {
  return svg("stop", { offset, "stop-color": color });
}
