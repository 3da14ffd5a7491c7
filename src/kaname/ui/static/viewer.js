// A review on screen: the summary, the board, the graph and the mistakes, and moving about among them.
import { Board } from "board";
import { stoneIcon } from "colors";
import { button, fill, html, toggle } from "dom";
import { Graph } from "graph";
import { legend, legendKey } from "legends";
import { laterMissesOf, mistakeLists, mistakesOf } from "mistakes";
import { clamp } from "numbers";
import { overviewContent } from "overview";
import { drawScene } from "stones";
import { viewCard, viewScene, viewsOf } from "views";

/**
 * @import { Child } from "dom"
 * @import { Color, ReviewData } from "review-data"
 * @import { View } from "views"
 */

const MOVES_A_PAGE = 10;
const KEYS_HELP =
  "Keys: ← → step, N and P jump between mistakes, V changes the view, O shows ownership.";

export class Viewer {
  /** The move that is being looked at, or 0 for the start. */
  number = 0;
  /** @type {View} */
  view = "played";
  showsOwnership = false;

  header = html("div", { class: "header" });
  overview = html("section", { class: "overview panel", "aria-label": "Summary" });
  controls = html("div", { class: "controls" });
  card = html("div", { class: "card", "aria-live": "polite" });
  lists = html("div", { class: "lists" });
  footer = html("div", { class: "footer" });

  /**
   * Lays the parts out in `root`. They are empty until `go` or `draw` is called.
   * @param {HTMLElement} root
   * @param {ReviewData} data
   */
  constructor(root, data) {
    this.data = data;
    this.board = new Board(data);
    this.graph = new Graph((number) => this.go(number));
    const keys = legend(
      legendKey("lead", "lead"),
      legendKey("winrate", "Black's win rate"),
      legendKey("again", "missed again"),
    );
    const graphPanel = html("div", { class: "panel" }, this.graph.node, keys);
    root.className = "layout review";
    fill(
      root,
      this.header,
      this.overview,
      html("div", { class: "table" }, this.board.node, this.controls),
      html("div", { class: "side" }, this.card, graphPanel, this.lists, this.footer),
    );
  }

  /**
   * Shows a move, in the view asked for if the move has it.
   * @param {number} number
   * @param {View} view
   */
  go(number, view = "played") {
    this.number = clamp(number, 0, this.data.played.length);
    this.view = viewsOf(this.data, this.number).includes(view) ? view : "played";
    this.draw();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const action = this.keys()[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  /** @returns {Record<string, () => unknown>} */
  keys() {
    return {
      ArrowLeft: () => this.go(this.number - 1),
      ArrowRight: () => this.go(this.number + 1),
      PageUp: () => this.go(this.number - MOVES_A_PAGE),
      PageDown: () => this.go(this.number + MOVES_A_PAGE),
      Home: () => this.go(0),
      End: () => this.go(Infinity),
      p: () => this.#showMistake(this.#previousMistake()),
      n: () => this.#showMistake(this.#nextMistake()),
      o: () => this.#toggleOwnership(),
      v: () => this.#showNextView(),
    };
  }

  /** What is on the board. */
  scene() {
    return viewScene(this, this.showsOwnership);
  }

  /** @returns {Child} */
  cardContent() {
    return viewCard(this, (number, view) => this.go(number, view));
  }

  draw() {
    const { data, number } = this;
    const onPick = (/** @type {number} */ picked) => this.#pickFromList(picked);
    drawScene(this.board, this.scene());
    this.graph.draw(data.positions, mistakesOf(data), laterMissesOf(data), number);
    fill(this.header, headerContent(data));
    fill(this.overview, overviewContent(data, onPick));
    fill(this.controls, this.#controlsContent());
    fill(this.card, this.cardContent());
    fill(this.lists, mistakeLists(data, number, onPick));
    fill(this.footer, footerContent(data));
  }

  #controlsContent() {
    const next = this.#nextMistake();
    return [
      this.#stepButton("«", "First move", 0),
      this.#stepButton("‹", "Previous move", this.number - 1),
      html("output", {}, `${this.number} / ${this.data.played.length}`),
      this.#stepButton("›", "Next move", this.number + 1),
      this.#stepButton("»", "Last move", Infinity),
      button("Next mistake", () => this.#showMistake(next), { disabled: next === undefined }),
      toggle("Ownership", this.showsOwnership, () => this.#toggleOwnership()),
    ];
  }

  /**
   * @param {string} symbol
   * @param {string} name
   * @param {number} number
   */
  #stepButton(symbol, name, number) {
    return button(symbol, () => this.go(number), { "aria-label": name, title: name });
  }

  /** In the order of the game, which is how an object lists keys that are whole numbers. */
  #mistakeNumbers() {
    return Object.keys(this.data.explanations).map(Number);
  }

  #previousMistake() {
    return this.#mistakeNumbers().findLast((number) => number < this.number);
  }

  #nextMistake() {
    return this.#mistakeNumbers().find((number) => number > this.number);
  }

  /** @param {number | undefined} number */
  #showMistake(number) {
    if (number !== undefined) this.go(number, "why");
  }

  /**
   * On a phone the lists are far below the board.
   * @param {number} number
   */
  #pickFromList(number) {
    this.#showMistake(number);
    this.board.node.scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  #showNextView() {
    const views = viewsOf(this.data, this.number);
    const next = (views.indexOf(this.view) + 1) % views.length;
    this.go(this.number, views[next]);
  }

  #toggleOwnership() {
    this.showsOwnership = !this.showsOwnership;
    this.draw();
  }
}

/** @param {ReviewData} data */
function headerContent({ players, ranks, facts }) {
  /** @param {Color} color */
  function player(color) {
    const rank = html("small", {}, ranks[color]);
    return html("span", { class: "player" }, stoneIcon(color), players[color], rank);
  }

  return [
    html("h1", {}, player("B"), html("small", {}, "vs"), player("W")),
    html("p", {}, facts.join(" · ")),
  ];
}

/** @param {ReviewData} data */
function footerContent({ warnings, note, offer }) {
  return [
    warnings.map((warning) => html("p", { class: "warning" }, `Note: ${warning}.`)),
    html("p", {}, note),
    offer && html("p", { class: "offer" }, offer),
    html("p", { class: "shortcuts" }, KEYS_HELP),
  ];
}
