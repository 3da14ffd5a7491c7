// A game against Kaname.
import { Latest, ask, recall, remember, toast } from "./api.js";
import { Board } from "./board.js";
import { COLOR_NAMES, button, fill, html, otherColor, stoneIcon } from "./dom.js";
import { newGameForm, ruleName } from "./forms.js";
import { makePickable } from "./input.js";
import { heatLegend, moveMarks } from "./viewer.js";

function resultText(result) {
  if (result === "0") return "A draw.";
  return `${COLOR_NAMES[result[0]]} wins by ${result.endsWith("R") ? "resignation" : `${result.slice(2)} points`}.`;
}

export class Play {
  constructor(root, hello, onReview) {
    Object.assign(this, { root, hello, onReview, latest: new Latest() });
    // Saved: settings, sgf, moves, checked (moves that teaching has seen), blunder, dead, result.
    this.saved = recall("play");
    this.saved ? this.showGame() : this.showForm();
  }

  get game() {
    return { sgf: this.saved.sgf, moves: this.saved.moves };
  }

  get isMyTurn() {
    const { position, saved } = this;
    return position.to_move === saved.settings.human && !position.is_over && !saved.result && !saved.blunder;
  }

  close() {
    this.latest.begin();
  }

  showForm() {
    this.close();
    this.position = null;
    this.root.className = "";
    const start = async (settings) => {
      const { width, height, rules, komi, handicap } = settings;
      const { sgf } = await ask("new", { width, height, rules, komi, handicap });
      this.saved = { settings, sgf, moves: [], checked: 0 };
      await this.showGame();
    };
    fill(this.root, newGameForm(this.hello, this.saved?.settings, start, this.saved && (() => this.showGame())));
  }

  async showGame() {
    const current = this.latest.begin();
    const position = await ask("position", { game: this.game });
    if (!current()) return;
    this.board = new Board(position);
    makePickable(this.board, (point) => this.pick(point), (point) => this.isMyTurn && this.position.stones[point] === "." && this.position.to_move);
    [this.controls, this.side] = [html("div", { class: "controls" }), html("div", { class: "side" })];
    this.card = html("div", { class: "card short", "aria-live": "polite" });
    this.root.className = "layout";
    fill(this.root, html("div", { class: "table" }, this.board.node, this.controls), this.side);
    await this.change({});
  }

  // Every change goes through here. An illegal move is refused before anything is kept.
  async change(changes) {
    const [saved, before] = [{ ...this.saved, ...changes }, this.saved];
    const position = await ask("position", { game: { sgf: saved.sgf, moves: saved.moves } });
    if (this.saved !== before) return;
    const current = this.latest.begin();
    Object.assign(this, { saved, position, hint: null, count: null });
    remember("play", saved);
    this.draw();
    const next = await this.respond();
    if (current() && next) await next();
  }

  // Asks the engine whatever this moment needs, and returns what to do with the answer.
  async respond() {
    const { saved, position, game } = this;
    const { moves, settings } = saved;
    if (position.is_over) {
      const count = await ask("count", { game, dead: saved.dead });
      return () => this.show({ count });
    }
    if (saved.result || saved.blunder || this.isMyTurn) return null;
    if (settings.teach && saved.checked < moves.length) {
      const before = { sgf: saved.sgf, moves: moves.slice(0, -1) };
      const [verdict, earlier] = await Promise.all([
        ask("judge", { game: before, move: moves.at(-1), tolerance: 5 }), ask("position", { game: before })]);
      return () => this.change({ checked: moves.length, blunder: verdict.explanation && { ...verdict, stones: earlier.stones } });
    }
    const { move } = await ask("reply", { game, level: settings.level });
    return () => this.change({ moves: [...moves, move] });
  }

  show(changes) {
    Object.assign(this, changes);
    this.draw();
  }

  play(move) {
    return this.isMyTurn && this.change({ moves: [...this.saved.moves, move] });
  }

  async pick(point) {
    if (!this.count || this.saved.result) return this.play(this.board.name(point));
    const { dead } = await ask("count", { game: this.game, dead: this.count.dead, toggle: this.board.name(point) });
    return this.change({ dead });
  }

  // How many moves come off to reach the player's previous turn.
  get undoDepth() {
    return this.position.to_move === this.saved.settings.human ? 2 : 1;
  }

  undo() {
    if (this.saved.result?.endsWith("R")) return this.change({ result: null });
    if (this.saved.moves.length < this.undoDepth) return null;
    const moves = this.saved.moves.slice(0, -this.undoDepth);
    return this.change({ moves, checked: moves.length, blunder: null, dead: null, result: null });
  }

  async askHint() {
    if (!this.isMyTurn) return;
    const { saved } = this;
    const hint = await ask("explain", { game: this.game });
    if (this.saved === saved) this.show({ hint });
  }

  async record() {
    const { settings, result } = this.saved;
    const names = { [settings.human]: "You", [otherColor(settings.human)]: `Kaname level ${settings.level}` };
    return (await ask("sgf", { game: this.game, black: names.B, white: names.W, result: result ?? "" })).sgf;
  }

  async download() {
    const href = URL.createObjectURL(new Blob([await this.record()], { type: "application/x-go-sgf" }));
    html("a", { href, download: "kaname-game.sgf" }).click();
    toast("Saved as kaname-game.sgf");
  }

  onKey(event) {
    const action = { u: () => this.undo(), h: () => this.askHint(), p: () => this.play("pass") }[event.key];
    if (this.position && action) action();
  }

  scene() {
    const { position, hint, count, saved: { blunder, moves } } = this;
    if (blunder) return { stones: blunder.stones, heat: blunder.explanation.heat, marks: moveMarks(blunder) };
    const marks = hint ? [{ point: hint.move, kind: "better", text: "★" }] : [];
    return { stones: position.stones, last: moves.at(-1), heat: hint?.heat, marks, ownership: count?.ownership, faded: count?.dead };
  }

  cardContent() {
    const { position, hint, count, saved: { blunder, result, moves } } = this;
    const actions = (...buttons) => html("div", { class: "tabs" }, buttons);
    if (result) return [html("h2", {}, resultText(result)), actions(button("Review this game", async () => this.onReview(await this.record()), { class: "primary" }))];
    if (position.is_over && !count) return html("h2", {}, "Counting…");
    if (count) {
      return [html("h2", {}, `The count: ${count.result}`), html("p", {}, "Faded stones are dead. Pick a group to change that."),
        actions(button("Accept", () => this.change({ result: count.result, dead: count.dead }), { class: "primary" }), button("Keep playing", () => this.undo()))];
    }
    if (blunder) {
      return [html("h2", { class: "loss" }, `${blunder.move} loses about ${Math.round(blunder.loss)} points`),
        html("p", {}, blunder.explanation.summary), heatLegend(`★ ${blunder.best}`),
        actions(button("Take it back", () => this.undo(), { class: "primary" }), button("Play on", () => this.change({ blunder: null })))];
    }
    if (hint) return [html("h2", {}, `Hint: ${hint.move}`), html("p", {}, hint.summary), heatLegend(`★ ${hint.move}`)];
    if (!this.isMyTurn) return html("h2", {}, "Kaname is thinking…");
    return [html("h2", {}, "Your move"), moves.length > 0 && html("p", {}, moves.at(-1) === "pass" ? "Kaname passed. Pass too to count the game." : `Kaname played ${moves.at(-1)}.`)];
  }

  draw() {
    const { position, saved: { settings, moves, result } } = this;
    const waiting = { disabled: !this.isMyTurn };
    const seat = (color) => html("div", { class: `panel ${color === position.to_move && !position.is_over && !result ? "turn" : ""}` },
      html("h2", {}, stoneIcon(color), color === settings.human ? "You" : "Kaname",
        color !== settings.human && html("small", {}, this.hello.levels[settings.level - 1])),
      html("p", { class: "legend" }, `${position.prisoners[color]} captured`));
    this.board.draw(this.scene());
    fill(this.controls,
      button("Undo", () => this.undo(), { disabled: moves.length < this.undoDepth && !result }),
      button("Pass", () => this.play("pass"), waiting), button("Hint", () => this.askHint(), waiting),
      button("Resign", () => this.change({ result: `${otherColor(settings.human)}+R`, blunder: null }), { disabled: Boolean(result) || position.is_over }));
    fill(this.card, this.cardContent());
    fill(this.side, this.card, html("div", { class: "seats" }, seat("B"), seat("W")),
      html("div", { class: "tabs" }, button("New game", () => this.showForm()), button("Download SGF", () => this.download())),
      html("div", { class: "footer" },
        html("p", {}, `Move ${moves.length} · ${ruleName(settings.rules)} rules · komi ${settings.komi}`),
        html("p", { class: "shortcuts" }, "Keys: Tab to the board, then arrows and Enter. U undoes, H hints, P passes.")));
  }
}
