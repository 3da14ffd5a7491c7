// What Go adds to a table: passing, resigning, the count, and teaching.
import { Board } from "board";
import { otherColor, stoneIcon } from "colors";
import { button, fill, html } from "dom";
import { buttonRow } from "forms";
import { BY_RESIGNATION, blunderCard, countCard, hintCard, resultCard, turnCard } from "go-cards";
import { ruleName } from "go-form";
import { betterMark, legend, mistakeMarks } from "legends";
import { drawScene, EMPTY, stone } from "stones";
import { download } from "storage";
import { toast } from "toast";

/**
 * @import { Count, GoPosition, Verdict } from "answers"
 * @import { SavedGo } from "go-game"
 * @import { Part } from "playable"
 * @import { Color, Explanation } from "review-data"
 * @import { Table } from "table"
 */

/** A move that loses more than this is offered back. */
const BLUNDER_POINTS = 5;
const FILE_NAME = "kaname-game.sgf";
const KEYS_HELP = "Keys: Tab to the board, then arrows and Enter. U undoes, H hints, P passes.";

/** @implements {Part<SavedGo>} */
export class GoPart {
  keys = { h: () => this.#table.hint(), p: () => this.#play("pass") };

  /** @type {Table<SavedGo, GoPosition>} */
  #table;
  #levels;
  #onReview;
  #footer = html("div", { class: "footer" });
  /** @type {Explanation | null} */
  #hint = null;
  /** @type {Count | null} */
  #count = null;

  /**
   * @param {Table<SavedGo, GoPosition>} table
   * @param {string[]} levels
   * @param {(sgf: string) => unknown} onReview
   */
  constructor(table, levels, onReview) {
    this.#table = table;
    this.#levels = levels;
    this.#onReview = onReview;
    this.board = new Board(table.position);
  }

  get level() {
    return this.#table.saved.settings.level;
  }

  get isDecided() {
    return Boolean(this.#table.saved.result);
  }

  get isPaused() {
    return this.isDecided || Boolean(this.#table.saved.blunder);
  }

  get undoing() {
    const { saved, position } = this.#table;
    if (saved.result?.endsWith(BY_RESIGNATION)) return { result: null };
    const movesBack = this.isPerson(position.to_move) ? 2 : 1;
    if (saved.moves.length < movesBack) return null;
    const moves = saved.moves.slice(0, -movesBack);
    return { moves, checked: moves.length, blunder: null, dead: null, result: null };
  }

  /** @param {Color} color */
  isPerson(color) {
    return color === this.#table.saved.settings.human;
  }

  reset() {
    this.#hint = null;
    this.#count = null;
  }

  async interlude() {
    const { saved, position, isMyTurn } = this.#table;
    if (position.is_over) return this.#takeCount();
    const isUnchecked = saved.settings.teach && saved.checked < saved.moves.length;
    if (isUnchecked && !isMyTurn && !this.isPaused) return this.#checkLastMove();
    return null;
  }

  /** @param {number} point */
  async pick(point) {
    const name = this.board.name(point);
    if (this.#count && !this.isDecided) {
      const { dead } = await this.#table.ask("count", { dead: this.#count.dead, toggle: name });
      await this.#table.change({ dead });
    } else {
      await this.#play(name);
    }
  }

  /** @param {number} point */
  ghost(point) {
    const { position, isMyTurn } = this.#table;
    const isFree = position.stones[point] === EMPTY;
    return isMyTurn && isFree && stone(this.board, point, position.to_move, "ghost");
  }

  /** @param {Explanation} explanation */
  showHint(explanation) {
    this.#hint = explanation;
  }

  /**
   * @param {HTMLElement} root
   * @param {() => void} onNewGame
   */
  arrange(root, onNewGame) {
    const { controls, card, seats } = this.#table;
    const buttons = buttonRow(
      button("New game", onNewGame),
      button("Download SGF", () => this.#download()),
    );
    root.className = "layout";
    fill(
      root,
      html("div", { class: "table" }, this.board.node, controls),
      html("div", { class: "side" }, card, seats, buttons, this.#footer),
    );
  }

  draw() {
    const { moves, settings } = this.#table.saved;
    const rules = ruleName(settings.rules);
    drawScene(this.board, this.#scene());
    fill(
      this.#footer,
      html("p", {}, `Move ${moves.length} · ${rules} rules · komi ${settings.komi}`),
      html("p", { class: "shortcuts" }, KEYS_HELP),
    );
  }

  controls() {
    const table = this.#table;
    const hasEnded = this.isDecided || table.position.is_over;
    return [
      table.undoButton(),
      button("Pass", () => this.#play("pass"), { disabled: !table.isMyTurn }),
      table.hintButton(),
      button("Resign", () => this.#resign(), { disabled: hasEnded }),
    ];
  }

  card() {
    const { saved, position, isMyTurn } = this.#table;
    const review = () => this.#sgf().then(this.#onReview);
    if (saved.result) return resultCard(saved.result, this.#count, review);
    if (this.#count) return countCard(this.#table, this.#count);
    if (position.is_over) return html("h2", {}, "Counting…");
    if (saved.blunder) return blunderCard(this.#table, saved.blunder);
    if (this.#hint) return hintCard(this.#hint);
    return isMyTurn ? turnCard(saved.moves.at(-1)) : null;
  }

  /** @param {Color} color */
  seat(color) {
    const level = html("small", {}, this.#levels[this.level - 1]);
    return [
      html("h2", {}, stoneIcon(color), this.isPerson(color) ? "You" : ["Kaname", level]),
      legend(`${this.#table.position.prisoners[color]} captured`),
    ];
  }

  #scene() {
    const { blunder, moves } = this.#table.saved;
    if (blunder) {
      const { stones, explanation } = blunder;
      return { stones, heat: explanation.heat, marks: mistakeMarks(blunder) };
    }
    return {
      stones: this.#table.position.stones,
      last: moves.at(-1),
      heat: this.#hint?.heat,
      marks: this.#hint ? [betterMark(this.#hint.move)] : [],
      ownership: this.#count?.ownership,
      faded: this.#count?.dead,
    };
  }

  /** @param {string} move */
  async #play(move) {
    if (this.#table.isMyTurn) await this.#table.play(move);
  }

  #resign() {
    const winner = otherColor(this.#table.saved.settings.human);
    return this.#table.change({ result: winner + BY_RESIGNATION, blunder: null });
  }

  async #takeCount() {
    const count = await this.#table.ask("count", { dead: this.#table.saved.dead });
    return () => {
      this.#count = count;
      this.#table.draw();
    };
  }

  async #checkLastMove() {
    const table = this.#table;
    const { moves } = table.saved;
    const earlier = moves.slice(0, -1);
    /** @type {[Verdict, GoPosition]} */
    const [verdict, { stones }] = await Promise.all([
      table.ask("judge", { move: moves.at(-1), tolerance: BLUNDER_POINTS }, earlier),
      table.ask("position", {}, earlier),
    ]);
    const { explanation } = verdict;
    const blunder = explanation ? { ...verdict, explanation, stones } : null;
    return () => table.change({ checked: moves.length, blunder });
  }

  /** @returns {Promise<string>} */
  async #sgf() {
    const kaname = `Kaname level ${this.level}`;
    const { sgf } = await this.#table.ask("sgf", {
      black: this.isPerson("B") ? "You" : kaname,
      white: this.isPerson("W") ? "You" : kaname,
      result: this.#table.saved.result,
    });
    return sgf;
  }

  async #download() {
    download(FILE_NAME, await this.#sgf(), "application/x-go-sgf");
    toast(`Saved as ${FILE_NAME}`);
  }
}
