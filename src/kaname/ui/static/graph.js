// Lead and win rate through a game. Black's side is up.
import { fill, svg } from "./dom.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [440, 150, 44, 38, 10, 20];
const MIDDLE = (TOP + HEIGHT - BOTTOM) / 2;

export class Graph {
  constructor(onPick) {
    const pick = (event) => {
      const x = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.node.getScreenCTM().inverse()).x;
      onPick(Math.round(((x - LEFT) / (WIDTH - LEFT - RIGHT)) * this.moves));
    };
    this.node = svg("svg", {
      class: "graph", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "Lead and win rate by move",
      onpointerdown: pick, onpointermove: (event) => event.buttons && pick(event),
    });
  }

  // positions: [{lead, winrate}], where both may still be missing. mistakes: [{number, color}].
  draw(positions, mistakes, current) {
    this.moves = Math.max(positions.length - 1, 1);
    const known = [...positions.entries()].filter(([, position]) => position.lead !== undefined);
    const largest = Math.max(...known.map(([, position]) => Math.abs(position.lead)), 1);
    const range = [5, 10, 20, 30, 50, 80, 120, 200, 400].find((limit) => limit >= largest) ?? Math.ceil(largest);
    const x = (number) => LEFT + (number / this.moves) * (WIDTH - LEFT - RIGHT);
    const y = (share) => MIDDLE - share * (MIDDLE - TOP);
    const path = (share) => known.map(([number, position]) => `${x(number)},${y(share(position))}`).join(" ");
    const leads = path((position) => position.lead / range);
    const label = (atX, atY, anchor, text, kind = "") => svg("text", { x: atX, y: atY, "text-anchor": anchor, class: kind }, text);
    const step = [5, 10, 25, 50, 100, 250, 1000].find((size) => this.moves / size <= 7) ?? this.moves;
    fill(this.node,
      [[1, `B+${range}`, "100%"], [0, "0", "50%"], [-1, `W+${range}`, "0%"]].map(([share, lead, rate]) => [
        svg("line", { class: "axis", x1: LEFT, x2: WIDTH - RIGHT, y1: y(share), y2: y(share) }),
        label(LEFT - 5, y(share), "end", lead),
        label(WIDTH - RIGHT + 5, y(share), "start", rate, "rate"),
      ]),
      Array.from({ length: Math.floor(this.moves / step) + 1 }, (_, n) => label(x(n * step), HEIGHT - 7, "middle", `${n * step}`)),
      known.length > 0 && svg("polygon", { class: "area", points: `${x(known[0][0])},${MIDDLE} ${leads} ${x(known.at(-1)[0])},${MIDDLE}` }),
      svg("polyline", { class: "winrate", points: path((position) => 2 * position.winrate - 1) }),
      svg("polyline", { class: "lead", points: leads }),
      svg("line", { class: "cursor", x1: x(current), x2: x(current), y1: TOP, y2: HEIGHT - BOTTOM }),
      mistakes.map(({ number, color }) =>
        svg("circle", { class: `slip ${color}`, cx: x(number), cy: y(positions[number].lead / range), r: 3.6 })));
  }
}
