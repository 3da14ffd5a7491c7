// Drawing Block Go's pieces, on the shared board and on their own.
import { Board } from "./board.js";
import { html, svg } from "./dom.js";

export const SIZE = 13;
export const SIDES = { B: "Red", W: "Blue" };
const UNIT = 40;

// A thick round line through a piece's points, which are [x, y] in the board's units.
function body(centres, kind, width = 33) {
  const joins = centres.flatMap(([x, y]) => centres
    .filter(([u, v]) => (u - x === UNIT && v === y) || (v - y === UNIT && u === x) || (u === x && v === y))
    .map(([u, v]) => `M${x} ${y}L${u} ${v}`));
  const isSquare = joins.length === 8;
  const d = joins.join("") + (isSquare ? `M${centres[0]}m${UNIT / 2} ${UNIT / 2}h0` : "");
  return svg("path", { class: kind, d, "stroke-width": width });
}

// Red's studs are round and Blue's are square, so that colour is not the only sign.
export function piece(centres, color, kind = "") {
  const stud = ([x, y]) => svg("rect", { class: "stud", x: x - 7, y: y - 7, width: 14, height: 14, rx: color === "B" ? 7 : 2 });
  return svg("g", { class: `piece ${color} ${kind}` }, body(centres, "edge", 36), body(centres, "face", 32), centres.map(stud));
}

export function pieceIcon(form, color) {
  const [rows, columns] = [0, 1].map((axis) => Math.max(...form.map((cell) => cell[axis])));
  const centres = form.map(([row, column]) => [(column - columns / 2) * UNIT, (row - rows / 2) * UNIT]);
  return svg("svg", { viewBox: "-84 -84 168 168", "aria-hidden": "true" }, piece(centres, color));
}

// pieces: [{color, points, kind}]. The overlays are optional: owners, 1 or -1 a point; spots, points to mark;
// heat, [{points, value from -1 to 1}].
export function drawPieces(board, { pieces, owners, spots = [], heat = [] }) {
  const centres = (points) => points.map((point) => board.centre(point));
  const stones = new Map(pieces.flatMap(({ color, points }) => points.map((point) => [point, color])));
  const land = (owner, point) => {
    const [color, [x, y]] = [owner > 0 ? "B" : "W", board.centre(point)];
    return owner !== 0 && stones.get(point) !== color && svg("rect", { class: `land ${color}`, x: x - 11, y: y - 11, width: 22, height: 22, rx: 4 });
  };
  const isDead = ({ color, points }) => owners && owners[points[0]] !== (color === "B" ? 1 : -1);
  board.layer.replaceChildren(...[
    spots.map((point) => board.disc(point, 0.16, { class: "spot" })),
    heat.map(({ points, value }) => body(centres(points), `glow ${value > 0 ? "for" : "against"}`, 40 + 12 * Math.abs(value))),
    pieces.filter(({ points }) => points.length).map((each) => piece(centres(each.points), each.color, isDead(each) ? "dead" : each.kind)),
    (owners ?? []).map(land),
  ].flat().filter(Boolean));
}

// Each rule with a small board, on which capitals mark the piece that the rule is about.
const RULES = [
  ["Take turns. Start on one of the four stars.", "..... .RR.. .R... .R... .....", [6, 18]],
  ["Or touch your own colour along a line.", "..... .rr.. .rr.. ..RRR ....R", []],
  ["A corner does not touch. Pieces turn, but never flip.", "..... .rr.. .rr.. ...XX ...XX", []],
  ["Wall off the most points to win. Blue gets 3.5 extra.", "**r.. **r.. rrr.b ...bb ...b+", []],
  ["A piece with no land, shut in by the other side, is captured.", "***r. *b*r. ***r. rrrr. .....", []],
];

export function rulePictures() {
  return html("div", { class: "rules" }, RULES.map(([text, drawing, stars]) => {
    const [board, marks] = [new Board({ width: 5, height: 5, stars }), [...drawing.replaceAll(" ", "")]];
    const all = (mark) => marks.flatMap((each, point) => (each === mark ? [point] : []));
    const kinds = [["r", "B", ""], ["R", "B", "latest"], ["X", "B", "refused"], ["b", "W", ""]];
    const owners = marks.includes("*") && marks.map((mark) => ({ "*": 1, r: 1, "+": -1, b: marks.includes("+") ? -1 : 1 })[mark] ?? 0);
    drawPieces(board, { pieces: kinds.map(([mark, color, kind]) => ({ color, kind, points: all(mark) })), owners: owners || undefined });
    board.node.setAttribute("viewBox", "-24 -24 208 208");
    board.node.setAttribute("aria-label", text);
    return html("figure", {}, board.node, html("figcaption", {}, text));
  }));
}
