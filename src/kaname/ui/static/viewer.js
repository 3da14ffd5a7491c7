// A review on screen: the board, the graph and the mistakes. The data is `viewer_data` in report.py.
import { Board } from "./board.js";
import { COLOR_NAMES, button, fill, html, leadText, stoneIcon } from "./dom.js";
import { Graph } from "./graph.js";

const VIEWS = { played: "As played", why: "Why", line: "Better line", versus: "Difference" };

export const heatLegend = (move, against = "call for play elsewhere") =>
  html("p", { class: "legend" },
    html("span", {}, html("i", { class: "key support" }), `motivate ${move}`),
    html("span", {}, html("i", { class: "key oppose" }), against));

export const moveMarks = ({ best, move }) => [{ point: best, kind: "better", text: "★" }, { point: move, kind: "played", text: "✕" }];

// The stones that most favour one of two moves, and the points that change hands between them.
function contrastOverlays({ contrast, color }) {
  const strongest = Math.max(...contrast.stones.map((stone) => Math.abs(stone.relevance)), 0.3);
  const telling = contrast.stones.filter((stone) => Math.abs(stone.relevance) > 0.45 * strongest);
  const letter = (shift) => String.fromCharCode(107 + Math.round((color === "B" ? 10 : -10) * Math.max(-1, Math.min(1, shift / 1.5))));
  return {
    heat: Object.fromEntries(telling.map((stone) => [stone.point, stone.relevance / strongest])),
    ownership: contrast.ownership_shift.map(letter).join(""),
  };
}

export class Viewer {
  constructor(root, data) {
    Object.assign(this, { root, data, number: 0, view: "played", ownership: false });
    this.board = new Board(data);
    this.graph = new Graph((number) => this.go(number));
    for (const part of ["header", "controls", "card", "lists", "footer"]) this[part] = html("div", { class: part });
    this.card.setAttribute("aria-live", "polite");
    root.className = "layout";
    fill(root, this.header,
      html("div", { class: "table" }, this.board.node, this.controls),
      html("div", { class: "side" }, this.card,
        html("div", { class: "panel" }, this.graph.node,
          html("p", { class: "legend" },
            html("span", {}, html("i", { class: "key lead" }), "lead"),
            html("span", {}, html("i", { class: "key winrate" }), "Black's win rate"))),
        this.lists, this.footer));
  }

  get mistakes() {
    return Object.keys(this.data.explanations).map((number) => this.data.moves[number]).sort((a, b) => b.loss - a.loss);
  }

  get views() {
    const [move, explained] = [this.data.moves[this.number], this.number in this.data.explanations];
    return explained ? Object.keys(VIEWS) : move && move.best !== move.move ? ["played", "line"] : ["played"];
  }

  go(number, view = "played") {
    this.number = Math.max(0, Math.min(number, this.data.played.length));
    this.view = this.views.includes(view) ? view : "played";
    this.draw();
  }

  toMistake(direction) {
    const numbers = this.mistakes.map((move) => move.number).filter((n) => direction * (n - this.number) > 0);
    if (numbers.length) this.go(direction > 0 ? Math.min(...numbers) : Math.max(...numbers), "why");
  }

  toggleOwnership() {
    this.ownership = !this.ownership;
    this.draw();
  }

  keys() {
    const { number } = this;
    return {
      ArrowLeft: () => this.go(number - 1), ArrowRight: () => this.go(number + 1),
      PageUp: () => this.go(number - 10), PageDown: () => this.go(number + 10),
      Home: () => this.go(0), End: () => this.go(Infinity),
      p: () => this.toMistake(-1), n: () => this.toMistake(1), o: () => this.toggleOwnership(),
      v: () => this.go(number, this.views[(this.views.indexOf(this.view) + 1) % this.views.length]),
    };
  }

  onKey(event) {
    const action = this.keys()[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, select, textarea")) return;
    event.preventDefault();
    action();
  }

  draw() {
    this.drawHeader();
    this.board.draw(this.scene());
    this.graph.draw(this.data.positions, this.mistakes, this.number);
    this.drawControls();
    fill(this.card, this.cardContent());
    this.drawLists();
  }

  scene() {
    const { data, number, view } = this;
    const [move, explanation] = [data.moves[number], data.explanations[number]];
    const position = data.positions[view === "played" ? number : number - 1];
    const scene = { stones: position.stones, ownership: this.ownership && position.ownership };
    if (view === "played") return { ...scene, last: data.played[number - 1]?.move };
    if (view === "line") return { ...scene, line: { color: move.color, moves: move.variation } };
    return { ...scene, marks: moveMarks(move), ...(view === "why" ? { heat: explanation.heat } : contrastOverlays(explanation)) };
  }

  drawHeader() {
    const { players, ranks, facts, network, note, warnings } = this.data;
    const player = (color) => html("span", { class: "player" }, stoneIcon(color), players[color], html("small", {}, ranks[color]));
    fill(this.header, html("h1", {}, player("B"), html("small", {}, "vs"), player("W")), html("p", {}, facts.join(" · ")));
    fill(this.footer,
      warnings.map((warning) => html("p", { class: "warning" }, `Note: ${warning}.`)),
      html("p", {}, `Reviewed by Kaname with the network ${network}. ${note}`),
      html("p", { class: "shortcuts" }, "Keys: ← → step, N and P jump between mistakes, V changes the view, O shows ownership."));
  }

  drawControls() {
    const step = (label, name, number) => button(label, () => this.go(number), { "aria-label": name, title: name });
    fill(this.controls,
      step("«", "First move", 0), step("‹", "Previous move", this.number - 1),
      html("output", {}, `${this.number} / ${this.data.played.length}`),
      step("›", "Next move", this.number + 1), step("»", "Last move", Infinity),
      button("Next mistake", () => this.toMistake(1), { disabled: !this.mistakes.some((move) => move.number > this.number) }),
      button("Ownership", () => this.toggleOwnership(), { "aria-pressed": `${this.ownership}` }));
  }

  cardContent() {
    const { data, number, view } = this;
    const [played, move, explanation, position] = [data.played[number - 1], data.moves[number], data.explanations[number], data.positions[number]];
    const tab = (name) => button(VIEWS[name], () => this.go(number, name), { "aria-pressed": `${name === view}` });
    let verdict = number ? "" : "Step through the game, or pick a mistake.";
    if (move?.best === played?.move && move) verdict = "Kaname's choice too.";
    else if (explanation) verdict = [html("b", { class: "loss" }, `Loses ${move.loss.toFixed(1)} points.`), " Better: ", html("b", {}, move.best), "."];
    else if (move) verdict = `Kaname prefers ${move.best}, ${move.loss >= 1 ? `by about ${move.loss.toFixed(0)} at a quick look` : "by less than a point"}.`;
    return [
      html("h2", {}, played ? [stoneIcon(played.color), `Move ${number}: ${played.move}`] : "Start",
        position.lead !== undefined && html("span", { class: "standing" }, `${leadText(position.lead)} · Black ${Math.round(100 * position.winrate)}%`)),
      html("p", {}, verdict),
      explanation && html("p", { class: "summary" }, explanation.summary),
      data.repeats[number]?.length > 0 && html("p", { class: "legend" }, `Also missed at ${data.repeats[number].join(", ")}.`),
      this.views.length > 1 && html("div", { class: "tabs" }, this.views.map(tab)),
      view === "why" && heatLegend(`★ ${move.best}`),
      view === "line" && html("p", { class: "legend" }, move.variation.join(" ")),
      view === "versus" && [heatLegend(`★ ${move.best}`, `motivate ✕ ${move.move}`),
        html("p", { class: "legend" }, `Squares show who gains each point if ${COLOR_NAMES[move.color]} plays ★ in place of ✕.`)],
    ];
  }

  drawLists() {
    const worst = this.mistakes[0]?.loss;
    const row = (move) => html("li", {},
      html("button", {
        type: "button", "data-key": `mistake ${move.number}`, "aria-current": move.number === this.number && "true",
        onclick: () => {
          this.go(move.number, "why");
          this.board.node.scrollIntoView({ block: "nearest", behavior: "smooth" });
        },
      },
      html("span", { class: "bar", style: `width: ${(100 * move.loss) / worst}%` }),
      html("small", {}, `${move.number}`), html("span", {}, `${move.move} → ${move.best}`), html("b", {}, `−${move.loss.toFixed(1)}`)));
    fill(this.lists, ["B", "W"].map((color) => {
      const own = this.mistakes.filter((move) => move.color === color);
      return html("section", { class: "panel", "data-color": color },
        html("h2", {}, stoneIcon(color), `${COLOR_NAMES[color]}'s mistakes`),
        own.length ? html("ol", {}, own.map(row)) : html("p", { class: "legend" }, this.data.unfinished ? "Still looking…" : "None stood out."));
    }));
  }
}
