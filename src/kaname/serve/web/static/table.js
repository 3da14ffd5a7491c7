// A game in progress: whose turn it is, Kaname's replies, hints and undoing. Whatever differs
// between games is left to the `part`, which playable.d.ts describes.
import { ask } from "api";
import { COLORS } from "colors";
import { button, fill, html } from "dom";
import { Picker } from "input";
import { remember } from "storage";
import { Latest } from "timing";

/**
 * @import { AnyPosition } from "answers"
 * @import { AnySaved, Part, Playable, Step } from "playable"
 * @import { Color } from "review-data"
 */

/**
 * @template {AnySaved} S
 * @template {AnyPosition} P
 */
export class Table {
  controls = html("div", { class: "controls" });
  card = html("div", { class: "card short", "aria-live": "polite" });
  seats = html("div", { class: "seats" });

  #game;
  #picker;
  #latest = new Latest();
  #isClosed = false;

  /**
   * @param {Playable<S, P>} game
   * @param {S} saved
   * @param {P} position
   */
  constructor(game, saved, position) {
    this.#game = game;
    /** Each change makes a new object, so this also tells whether the game has moved on. */
    this.saved = saved;
    this.position = position;
    /** @type {Part<S>} */
    this.part = game.part(this);
    this.#picker = new Picker(this.part.board, this.part);
  }

  /** Is it the turn of a person at this screen? */
  get isMyTurn() {
    return this.#isMoveDue && this.part.isPerson(this.position.to_move);
  }

  get #isMoveDue() {
    return !this.position.is_over && !this.part.isPaused;
  }

  close() {
    this.#isClosed = true;
    this.#latest.cancel();
  }

  /** @param {KeyboardEvent} event */
  onKey({ key }) {
    if (key === "u") {
      this.undo();
    } else {
      this.part.keys[key]?.();
    }
  }

  /**
   * Asks the server about this game, or about the one that has `moves` in place of its own.
   * @param {string} action
   * @param {object} fields
   * @param {string[]} moves
   */
  ask(action, fields = {}, moves = this.saved.moves) {
    const carried = this.#game.carry({ ...this.saved, moves });
    return ask(this.#game.routePrefix + action, { ...carried, ...fields });
  }

  /**
   * Every change goes through here. An illegal move is refused before anything is kept.
   * @param {Partial<S>} changes
   */
  async change(changes) {
    const before = this.saved;
    const after = { ...before, ...changes };
    const position = await this.ask("position", {}, after.moves);
    if (this.#isClosed || this.saved !== before) return;
    this.saved = after;
    this.position = position;
    await this.goOn();
  }

  /** Saves and draws the game as it stands, and then does whatever it calls for. */
  async goOn() {
    const isLatest = this.#latest.begin();
    remember(this.#game.storageKey, this.saved);
    this.part.reset();
    this.draw();
    const step = (await this.part.interlude()) ?? (await this.#reply());
    if (step && isLatest()) await step();
  }

  /** @param {string} move */
  play(move) {
    const moves = [...this.saved.moves, move];
    return this.change(/** @type {Partial<S>} */ ({ moves }));
  }

  async undo() {
    const changes = this.part.undoing;
    if (changes) await this.change(changes);
  }

  async hint() {
    if (!this.isMyTurn) return;
    const before = this.saved;
    const explanation = await this.ask("explain");
    if (this.saved !== before) return;
    this.part.showHint(explanation);
    this.draw();
  }

  undoButton() {
    return button("Undo", () => this.undo(), { disabled: !this.part.undoing });
  }

  hintButton() {
    return button("Hint", () => this.hint(), { disabled: !this.isMyTurn });
  }

  draw() {
    const seats = COLORS.map((color) => this.#seat(color));
    this.part.draw();
    this.#picker.draw();
    fill(this.controls, this.part.controls());
    fill(this.card, this.part.card() ?? html("h2", {}, "Kaname is thinking…"));
    fill(this.seats, seats);
  }

  /** @returns {Promise<Step | null>} */
  async #reply() {
    if (!this.#isMoveDue || this.isMyTurn) return null;
    const { move } = await this.ask("reply", { level: this.part.level });
    return () => this.play(move);
  }

  /** @param {Color} color */
  #seat(color) {
    const hasEnded = this.position.is_over || this.part.isDecided;
    const hasTurn = color === this.position.to_move && !hasEnded;
    return html("div", { class: hasTurn ? "panel turn" : "panel" }, this.part.seat(color));
  }
}
