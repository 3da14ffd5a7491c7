// A game of Block Go, against Kaname or between two people at one screen.
import { Latest, ask, recall, remember, toast } from "./api.js";
import { SIDES, SIZE, drawPieces, piece, pieceIcon, rulePictures } from "./blocks.js";
import { Board } from "./board.js";
import { button, fill, html, otherColor } from "./dom.js";
import { makePickable } from "./input.js";

const askBlock = (action, fields) => ask(`blockgo/${action}`, fields);
const HAND = "IJLOSTZBB";

export class BlockGo {
  // Saved: moves, level, and people, the colours that Kaname does not play.
  constructor(root, about, moves) {
    Object.assign(this, { root, about, latest: new Latest(), turns: {} });
    this.saved = moves ? { moves, level: 2, people: "BW" } : recall("blockgo");
    this.saved ? this.showGame() : this.showForm();
  }

  get isMyTurn() {
    return this.saved.people.includes(this.position.to_move) && !this.position.is_over;
  }

  close() {
    this.latest.begin();
  }

  showForm() {
    this.close();
    this.position = null;
    const level = html("select", { name: "level" }, this.about.levels.map((name, index) =>
      html("option", { value: index + 1, selected: index + 1 === (this.saved?.level ?? 1) }, `${index + 1}. ${name}`)));
    const start = (people, moves = []) => {
      this.saved = { moves, people, level: Number(level.value) };
      return this.showGame();
    };
    const open = async ({ target }) => target.files[0] && start("BW", (await askBlock("load", { text: await target.files[0].text() })).moves);
    this.root.className = "";
    fill(this.root, html("div", { class: "sheet panel wide" },
      html("h1", {}, "Block Go"), rulePictures(),
      html("div", { class: "tabs starts" },
        button("Play Red", () => start("B"), { class: "B" }), button("Play Blue", () => start("W"), { class: "W" }), button("Two players", () => start("BW"))),
      html("div", { class: "fields" }, html("label", {}, "Kaname's level", level),
        html("label", {}, "Or open a saved game", html("input", { type: "file", accept: ".blockgo", onchange: open }))),
      this.saved && button("Back to the game", () => this.showGame())));
  }

  showGame() {
    this.board = new Board({ width: SIZE, height: SIZE, stars: this.about.stars });
    this.board.node.classList.add("blocks");
    this.board.node.addEventListener("pointerdown", (event) => (this.byTouch = event.pointerType !== "mouse"));
    this.board.node.addEventListener("keydown", () => (this.byTouch = false));
    this.board.node.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      this.turn();
    });
    this.redrawGhost = makePickable(this.board, (point) => this.pick(point), (point) => this.ghost(point));
    [this.tray, this.controls, this.card, this.seats] = ["tray", "controls", "card short", "seats"].map((name) => html("div", { class: name }));
    this.card.setAttribute("aria-live", "polite");
    this.root.className = "layout blockgo";
    fill(this.root, html("div", { class: "table" }, this.board.node),
      html("div", { class: "side" }, this.tray, this.controls, this.card, this.seats,
        html("div", { class: "tabs" }, button("New game and rules", () => this.showForm()), button("Save", () => this.download())),
        html("p", { class: "footer shortcuts" }, "Keys: 1 to 8 choose a piece, R turns it, U undoes. Tab to the board, then arrows and Enter.")));
    return this.change(this.saved.moves);
  }

  async change(moves) {
    const current = this.latest.begin();
    const position = await askBlock("position", { moves });
    if (!current()) return;
    remember("blockgo", (this.saved = { ...this.saved, moves }));
    const playable = (letter) => position.legal.some((each) => each.piece === letter);
    Object.assign(this, { position, why: null, waiting: null, chosen: [this.chosen, ...HAND].find(playable) });
    this.draw();
    if (position.is_over) return;
    if (!position.legal.length) {
      toast(`${SIDES[position.to_move]} has no place to go, and passes.`);
      await this.change([...moves, "pass"]);
    } else if (!this.isMyTurn) {
      const { move } = await askBlock("reply", { moves, level: this.saved.level });
      if (current()) await this.change([...moves, move]);
    }
  }

  form(letter) {
    const forms = this.about.forms[letter];
    return forms[(this.turns[letter] ?? 0) % forms.length];
  }

  // The legal placements of the chosen piece as it is turned now.
  get placements() {
    if (!this.isMyTurn || !this.chosen) return [];
    const offsets = this.form(this.chosen).map(([row, column]) => row * SIZE + column);
    const fits = ({ piece: letter, points }) => letter === this.chosen && points.every((point, index) => point - points[0] === offsets[index] - offsets[0]);
    return this.position.legal.filter(fits).map(({ points }) => points);
  }

  // Of the placements that cover a point, the one that it is nearest the middle of.
  placementAt(point) {
    const away = (points) => points.reduce((sum, each) => sum + ((each % SIZE) - (point % SIZE)) ** 2 + (Math.floor(each / SIZE) - Math.floor(point / SIZE)) ** 2, 0);
    return this.placements.filter((points) => points.includes(point)).sort((a, b) => away(a) - away(b))[0];
  }

  ghost(point) {
    const points = this.placementAt(point);
    return points && piece(points.map((each) => this.board.centre(each)), this.position.to_move, "ghost");
  }

  // A finger cannot hover, so the first tap shows the piece and a second puts it down.
  pick(point) {
    if (!this.isMyTurn) return null;
    const points = this.waiting?.includes(point) ? this.waiting : this.placementAt(point);
    if (!points) return toast(this.placements.length ? "It cannot go there. Pick a green dot." : "It does not fit this way round. Turn it.");
    if (this.byTouch && points !== this.waiting) return this.show({ waiting: points, why: null });
    return this.place(points);
  }

  place(points) {
    return this.change([...this.saved.moves, points.map((point) => this.board.name(point)).join("-")]);
  }

  choose(letter) {
    if (letter === this.chosen) this.turn();
    else if (this.isMyTurn && this.position.legal.some((each) => each.piece === letter)) this.show({ chosen: letter, waiting: null });
  }

  turn() {
    if (!this.isMyTurn || !this.chosen) return;
    this.turns[this.chosen] = (this.turns[this.chosen] ?? 0) + 1;
    this.show({ waiting: this.waiting?.map((point) => this.placementAt(point)).find(Boolean) });
  }

  // The moves before the last piece that a person placed.
  get undone() {
    const last = this.position.pieces.findLastIndex(({ color, points }) => points.length && this.saved.people.includes(color));
    return last < 0 ? null : this.saved.moves.slice(0, last);
  }

  // Of the last piece placed, or with `hint` of the one that Kaname would place now.
  async askWhy(hint) {
    const { saved } = this;
    const count = hint ? saved.moves.length : saved.moves.findLastIndex((move) => move !== "pass");
    const why = await askBlock("explain", { moves: saved.moves.slice(0, count), move: hint ? null : saved.moves[count] });
    if (this.saved === saved) this.show({ why: { ...why, hint, count }, waiting: hint ? this.points(why.move) : null });
  }

  points(move) {
    return move.split("-").map((name) => this.board.index(name)).sort((a, b) => a - b);
  }

  async download() {
    const [red, blue] = [..."BW"].map((color) => this.playerName(color));
    const record = await askBlock("save", { moves: this.saved.moves, red, blue });
    html("a", { href: URL.createObjectURL(new Blob([JSON.stringify(record, null, 1)])), download: "game.blockgo" }).click();
  }

  playerName(color) {
    const { people, level } = this.saved;
    return !people.includes(color) ? `Kaname level ${level}` : people.length > 1 ? SIDES[color] : "You";
  }

  onKey({ key }) {
    if (!this.position) return;
    if (key === "r") this.turn();
    else if (key === "u" && this.undone) this.change(this.undone);
    else if (key >= "1" && key <= "8") this.choose(HAND[key - 1]);
  }

  show(changes) {
    Object.assign(this, changes);
    this.draw();
  }

  cardContent() {
    const { position: { points, is_over: isOver, to_move: mover }, why, waiting } = this;
    const put = waiting && button("Put it here", () => this.place(waiting), { class: "primary" });
    if (why) {
      return [html("h2", {}, why.hint ? `Hint: ${why.move}` : `Why ${why.move}?`), html("p", {}, why.summary),
        html("p", { class: "legend" }, "Kaname lifted each piece in turn. A yellow glow: the move needs that piece. Grey: that piece calls for another move."), put];
    }
    if (isOver) {
      return [html("h2", {}, `${SIDES[points.B > points.W ? "B" : "W"]} wins by ${Math.abs(points.B - points.W)}!`),
        html("p", {}, `Red has ${points.B} points. Blue has ${points.W - 3.5}, and 3.5 for going second.`),
        button("Play again", () => this.change([]), { class: "primary" })];
    }
    if (!this.isMyTurn) return html("h2", {}, "Kaname is thinking…");
    return [html("h2", {}, this.saved.people.length > 1 ? `${SIDES[mover]}'s turn` : "Your turn"),
      html("p", {}, waiting ? "Tap the piece again to put it down." : "Choose a piece. Tap it again to turn it. Then pick a green dot."), put];
  }

  draw() {
    const { position, why, waiting, saved: { people, moves } } = this;
    const shown = position.pieces.slice(0, why && !why.hint ? why.count + 1 : undefined);
    const pieces = shown.map((each, index) => ({ ...each, kind: index === shown.length - 1 ? "latest" : "" }));
    const strongest = Math.max(0.3 * (why?.probability ?? 1), ...(why?.pieces ?? []).map(({ relevance }) => Math.abs(relevance)));
    drawPieces(this.board, {
      pieces: waiting ? [...pieces, { color: position.to_move, points: waiting, kind: "waiting" }] : pieces,
      owners: position.is_over && !why ? position.owners : undefined,
      spots: why ? [] : [...new Set(this.placements.flat())],
      heat: why?.pieces.map(({ move, relevance }) => ({ points: this.points(move), value: relevance / strongest })).filter(({ value }) => Math.abs(value) > 0.3),
    });
    this.redrawGhost();
    const holder = people.length > 1 ? position.to_move : people;
    fill(this.tray, [...HAND.slice(0, 8)].map((letter) => {
      const left = position.hands[holder].split(letter).length - 1;
      const disabled = !this.isMyTurn || !position.legal.some((each) => each.piece === letter);
      const label = letter === "B" ? "Single stone" : `${letter} piece`;
      return button([left > 0 && pieceIcon(this.form(letter), holder), left > 1 && html("small", {}, "×2")], () => this.choose(letter),
        { "aria-label": label, "aria-pressed": `${!disabled && letter === this.chosen}`, disabled });
    }));
    fill(this.controls,
      button("Turn ↻", () => this.turn(), { disabled: !this.isMyTurn }), button("Undo", () => this.change(this.undone), { disabled: !this.undone }),
      button("Hint", () => this.askWhy(true), { disabled: !this.isMyTurn }),
      button("Why?", () => (why ? this.show({ why: null, waiting: null }) : this.askWhy(false)), { disabled: !moves.length, "aria-pressed": `${Boolean(why)}` }));
    fill(this.card, this.cardContent());
    fill(this.seats, [holder, otherColor(holder)].sort().map((color) =>
      html("div", { class: `panel ${color === position.to_move && !position.is_over ? "turn" : ""}` },
        html("h2", {}, this.playerName(color)),
        html("div", { class: "hand", role: "img", "aria-label": `${SIDES[color]} holds ${position.hands[color] || "nothing"}` },
          [...position.hands[color]].map((letter) => pieceIcon(this.about.forms[letter][0], color))))));
  }
}
