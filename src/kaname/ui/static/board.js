// A board view. It knows no rules: it draws the stones and overlays that it is given.
import { fill, otherColor, svg } from "./dom.js";

const COLUMNS = "ABCDEFGHJKLMNOPQRST";
const UNIT = 40;
const MARGIN = 1.25;

function gradients() {
  const stop = (offset, color) => svg("stop", { offset, "stop-color": color });
  const shine = { cx: 0.36, cy: 0.3, r: 0.75 };
  return svg("defs", {},
    svg("radialGradient", { id: "stone-B", ...shine }, stop(0, "#5d5f66"), stop(0.45, "#232428"), stop(1, "#0b0b0d")),
    svg("radialGradient", { id: "stone-W", ...shine }, stop(0, "#fff"), stop(0.6, "#f1f0ea"), stop(1, "#c9c7be")),
    svg("linearGradient", { id: "wood", x2: 1, y2: 1 }, stop(0, "#efd7a4"), stop(1, "#e2c283")));
}

export class Board {
  constructor({ width, height, stars }) {
    Object.assign(this, { width, height });
    const [left, across, down] = [-MARGIN, width - 1 + 2 * MARGIN, height - 1 + 2 * MARGIN].map((n) => n * UNIT);
    const range = (count) => [...Array(count).keys()];
    const lines = [
      ...range(height).map((y) => `M0 ${y * UNIT}H${(width - 1) * UNIT}`),
      ...range(width).map((x) => `M${x * UNIT} 0V${(height - 1) * UNIT}`),
    ];
    const coordinate = (x, y, text) => svg("text", { class: "coordinate", x: x * UNIT, y: y * UNIT }, `${text}`);
    this.layer = svg("g");
    this.node = svg("svg", { class: "board", viewBox: `${left} ${left} ${across} ${down}`, role: "img", "aria-label": "Go board" },
      gradients(),
      svg("rect", { x: left, y: left, width: across, height: down, rx: 10, fill: "url(#wood)" }),
      svg("path", { class: "grid", d: lines.join("") }),
      stars.map((point) => this.disc(point, 0.09, { class: "star" })),
      range(width).map((x) => [-0.85, height - 0.15].map((y) => coordinate(x, y, COLUMNS[x]))),
      range(height).map((y) => [-0.85, width - 0.15].map((x) => coordinate(x, y, height - y))),
      this.layer);
  }

  // The index of a point such as "D4", or -1 for a pass.
  index(name) {
    return name === "pass" ? -1 : (this.height - Number(name.slice(1))) * this.width + COLUMNS.indexOf(name[0]);
  }

  name(point) {
    return COLUMNS[point % this.width] + (this.height - Math.floor(point / this.width));
  }

  centre(point) {
    return [(point % this.width) * UNIT, Math.floor(point / this.width) * UNIT];
  }

  // The point under a pointer event, or -1.
  pointAt(event) {
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.node.getScreenCTM().inverse());
    const [x, y] = [Math.round(at.x / UNIT), Math.round(at.y / UNIT)];
    return x >= 0 && x < this.width && y >= 0 && y < this.height ? y * this.width + x : -1;
  }

  disc(point, radius, attributes) {
    const [cx, cy] = this.centre(point);
    return svg("circle", { cx, cy, r: radius * UNIT, ...attributes });
  }

  stone(point, color, kind = "stone") {
    return this.disc(point, 0.475, { class: `${kind} ${color}`, fill: `url(#stone-${color})`, "data-point": this.name(point) });
  }

  // stones: a string of ".", "B" and "W", row by row. The overlays are optional:
  // ownership: a letter a point, "a" (White's) to "u" (Black's). heat: {point: -1 to 1}.
  // line: {color, moves}, drawn as numbered stones. marks: [{point, kind, text}]. last: a point. faded: points.
  draw({ stones, ownership, heat = {}, line, marks = [], last, faded = [] }) {
    const placed = [...stones].map((color, point) => color !== "." && this.stone(point, color, faded.includes(this.name(point)) ? "faded" : "stone"));
    const lastPoint = last ? this.index(last) : -1;
    fill(this.layer,
      svg("g", { class: "stones" }, placed),
      ownership && this.owners(ownership, stones),
      Object.entries(heat).map(([name, value]) => this.ring(name, value)),
      lastPoint >= 0 && stones[lastPoint] !== "." && this.disc(lastPoint, 0.22, { class: `last on-${stones[lastPoint]}` }),
      line && this.numbered(line, stones),
      marks.filter((mark) => mark.point !== "pass").map((mark) => this.mark(mark)));
  }

  owners(ownership, stones) {
    return [...ownership].map((letter, point) => {
      const value = (letter.charCodeAt(0) - "k".charCodeAt(0)) / 10;
      const [color, side, [x, y]] = [value > 0 ? "B" : "W", UNIT * 0.5 * Math.sqrt(Math.abs(value)), this.centre(point)];
      const square = { class: `owner ${color}`, x: x - side / 2, y: y - side / 2, width: side, height: side, rx: 2 };
      return Math.abs(value) >= 0.2 && stones[point] !== color && svg("rect", square);
    });
  }

  ring(name, value) {
    const [point, width] = [this.index(name), 2 + 5.5 * Math.abs(value)];
    return svg("g", { class: `heat ${value > 0 ? "support" : "oppose"}`, "data-point": name },
      this.disc(point, 0.42, { class: "halo", "stroke-width": width + 2.5 }),
      this.disc(point, 0.42, { class: "ring", "stroke-width": width, pathLength: 60 }));
  }

  // Stops before a move on a point that is already drawn, which a diagram cannot show.
  numbered({ color, moves }, stones) {
    const [drawn, parts] = [new Set(), []];
    for (const [ply, name] of moves.entries()) {
      const [point, mover] = [this.index(name), ply % 2 ? otherColor(color) : color];
      if (point < 0) continue;
      if (drawn.has(point) || stones[point] !== ".") break;
      drawn.add(point);
      const [x, y] = this.centre(point);
      parts.push(this.stone(point, mover, "variation"), svg("text", { class: `number on-${mover}`, x, y }, `${ply + 1}`));
    }
    return parts;
  }

  mark({ point, kind, text = "" }) {
    const [x, y] = this.centre(this.index(point));
    return svg("g", { class: `mark ${kind}`, "data-point": point },
      this.disc(this.index(point), 0.44), svg("text", { x, y }, text));
  }
}
