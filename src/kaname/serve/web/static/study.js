// The report's viewer with an engine behind it: variations, live analysis, "why?", lifting stones,
// and mistakes retried as problems.
import { ask } from "api";
import { button, fill, html, toggle } from "dom";
import { buttonRow } from "forms";
import { Picker } from "input";
import { betterMark } from "legends";
import { mistakesOf } from "mistakes";
import { EMPTY, stone } from "stones";
import { recall, remember } from "storage";
import * as answers from "study-answers";
import { Latest, pause } from "timing";
import { Viewer } from "viewer";
import { movesShown } from "views";

/**
 * @import { Analysis, Lift } from "study-messages"
 * @import { Explanation, Position, ReviewData } from "review-data"
 * @import { Attempt } from "study-answers"
 */

/**
 * What the engine has said about the board as it stands.
 * @typedef {object} Found
 * @property {Explanation & { before: string }} [why] with the stones before the move
 * @property {Lift} [lift]
 * @property {Analysis} [analysis]
 * @property {Attempt} [attempt]
 */

const STORAGE_KEY = "study-state";
const FIRST_VISITS = 24;
const LIVE_VISITS = 1000;
/** Someone who steps through the game faster than this does not want each position searched. */
const STEPPING_MILLISECONDS = 120;
/** A tolerance that spares the server the explanation. */
const ANY_LOSS = 1000;
const HELP =
  "Pick an empty point to try a move, or a stone to lift it off the board. " +
  "W asks why, A shows candidates.";

/** The next study will start at the first move. */
export function forgetStudy() {
  remember(STORAGE_KEY, {});
}

export class Study extends Viewer {
  #sgf;
  #onOpenAnother;
  #tools = buttonRow();
  #latest = new Latest();
  /** @type {string[]} the moves tried from the record's position */
  #variation;
  /** @type {string[]} */
  #lifted;
  /** @type {number | null} the number of the mistake that is being retried */
  #problem;
  /** @type {boolean} are candidates shown on the record's own positions too? */
  #isLive;
  /** @type {Position} */
  #position;
  /** @type {Found} */
  #found = {};

  /**
   * Goes on from where this tab's study was left.
   * @param {HTMLElement} root
   * @param {ReviewData} data
   * @param {string} sgf
   * @param {() => void} onOpenAnother
   */
  constructor(root, data, sgf, onOpenAnother) {
    super(root, data);
    this.#sgf = sgf;
    this.#onOpenAnother = onOpenAnother;
    const saved = recall(STORAGE_KEY) ?? {};
    this.number = saved.number ?? 0;
    this.view = saved.view ?? "played";
    this.#variation = saved.variation ?? [];
    this.#lifted = saved.lifted ?? [];
    this.#problem = saved.problem ?? null;
    this.#isLive = saved.live ?? false;
    this.#position = data.positions[this.number];
    this.card.after(this.#tools);
    new Picker(this.board, this);
    this.#refresh();
  }

  get #isInVariation() {
    return this.#variation.length > 0;
  }

  get #isLifting() {
    return this.#lifted.length > 0;
  }

  close() {
    this.#latest.cancel();
  }

  /** @override @type {Viewer["go"]} */
  go(number, view) {
    this.#variation = [];
    this.#lifted = [];
    this.#problem = null;
    this.#found = {};
    super.go(number, view);
    this.#refresh();
  }

  /** @override */
  keys() {
    const keys = super.keys();
    keys.Escape = () => this.go(this.number);
    keys.w = () => this.#askWhy();
    keys.a = () => this.#toggleLive();
    if (this.#isInVariation) keys.ArrowLeft = () => this.#explore(this.#variation.slice(0, -1));
    return keys;
  }

  /** @param {number} point */
  pick(point) {
    const name = this.board.name(point);
    if (this.#problem) return this.#attempt(this.#problem, name);
    if (this.#position.stones[point] === EMPTY) return this.#explore([...this.#variation, name]);
    const others = this.#lifted.filter((other) => other !== name);
    return this.#explore(this.#variation, this.#lifted.includes(name) ? others : [...others, name]);
  }

  /** @param {number} point */
  ghost(point) {
    const { stones, to_move: mover } = this.#position;
    return stones[point] === EMPTY && stone(this.board, point, mover, "ghost");
  }

  /** @override */
  scene() {
    const { why, lift, analysis, attempt } = this.#found;
    const { stones, to_move: mover } = this.#position;
    if (why) return { stones: why.before, heat: why.heat, marks: [betterMark(why.move)] };
    if (this.#problem) {
      return { stones, last: this.#lastMove(), marks: attempt && [answers.attemptMark(attempt)] };
    }
    if (this.#isLifting) {
      return { stones, faded: this.#lifted, marks: answers.liftMarks(this.#lifted, lift) };
    }
    const scene = this.#isInVariation ? { stones, last: this.#lastMove() } : super.scene();
    if (!analysis) return scene;
    const ownership = this.showsOwnership ? analysis.ownership : undefined;
    return { ...scene, ownership, marks: answers.candidateMarks(analysis, mover) };
  }

  /** @override */
  cardContent() {
    const { why, lift, analysis } = this.#found;
    if (this.#problem) return this.#problemCard(this.#problem);
    if (why) return answers.whyCard(why);
    if (this.#isLifting) return answers.liftCard(this.#lifted, this.#position.to_move, lift);
    const top = this.#isInVariation
      ? answers.variationHeading(this.#variation, analysis)
      : super.cardContent();
    return [top, analysis && answers.candidateTable(analysis)];
  }

  /** @override */
  draw() {
    super.draw();
    fill(this.#tools, this.#toolsContent());
    this.header.append(button("Open another", this.#onOpenAnother, { class: "aside" }));
    this.footer.prepend(html("p", {}, HELP));
  }

  #toolsContent() {
    const { data, number } = this;
    const progress =
      data.unfinished && html("progress", { value: data.share, "aria-label": data.stage });
    const back = button("Back to the game", () => this.go(number));
    if (this.#problem) return [progress, back];
    const isOnRecord = !this.#isInVariation && !this.#isLifting;
    const canRetry = isOnRecord && number in data.explanations;
    return [
      progress,
      (!isOnRecord || this.#found.why) && back,
      button("Why this move?", () => this.#askWhy(), { disabled: !this.#lastMove() }),
      canRetry && button("Retry it", () => this.#retry(number)),
      toggle("Candidates", this.#isLive, () => this.#toggleLive()),
    ];
  }

  /** @param {number} problem */
  #problemCard(problem) {
    const mistake = this.data.moves[problem];
    const own = mistakesOf(this.data).filter(({ color }) => color === mistake.color);
    const next = own[own.indexOf(mistake) + 1];
    const buttons = buttonRow(
      button("Show the answer", () => this.go(problem, "why")),
      next && button("Next problem", () => this.#retry(next.number)),
    );
    return [answers.problemCard(mistake, this.#found.attempt), buttons];
  }

  /** @returns {string | undefined} */
  #lastMove() {
    return this.#variation.at(-1) ?? this.data.played[this.number - 1]?.move;
  }

  /** The game, as a request carries it. */
  #game(number = this.number, moves = this.#variation) {
    return { sgf: this.#sgf, number, moves };
  }

  #toggleLive() {
    this.#isLive = !this.#isLive;
    this.#refresh();
  }

  /**
   * Leaves the record, from the board that is shown. An illegal move changes nothing.
   * @param {string[]} variation
   * @param {string[]} lifted
   */
  async #explore(variation, lifted = []) {
    const number = movesShown(this);
    this.#position = await ask("position", { game: this.#game(number, variation) });
    this.number = number;
    this.view = "played";
    this.#variation = variation;
    this.#lifted = lifted;
    await this.#refresh();
  }

  /** Saves and draws the study as it stands, and then asks whatever it calls for. */
  async #refresh() {
    const isLatest = this.#latest.begin();
    remember(STORAGE_KEY, {
      number: this.number,
      view: this.view,
      variation: this.#variation,
      lifted: this.#lifted,
      problem: this.#problem,
      live: this.#isLive,
    });
    const position = this.#isInVariation
      ? await ask("position", { game: this.#game() })
      : this.data.positions[movesShown(this)];
    if (!isLatest()) return;
    this.#position = position;
    this.#show({});
    const wantsAnalysis = this.#isLive || this.#isInVariation;
    if (this.#isLifting) {
      const lift = await ask("lift", { game: this.#game(), points: this.#lifted });
      if (isLatest()) this.#show({ lift });
    } else if (wantsAnalysis && this.view === "played" && !this.#problem) {
      await this.#analyze(isLatest);
    }
  }

  /**
   * Searches deeper and deeper, and shows each result.
   * @param {() => boolean} isLatest
   */
  async #analyze(isLatest) {
    await pause(STEPPING_MILLISECONDS);
    let goal = FIRST_VISITS;
    let visits = 0;
    while (visits < LIVE_VISITS && isLatest()) {
      const analysis = await ask("analyze", { game: this.#game(), visits: goal });
      if (isLatest()) this.#show({ analysis });
      visits = analysis.visits;
      goal = Math.min(2 * goal, LIVE_VISITS);
    }
  }

  /** Explains the last move on the board, and draws the board as it was before it. */
  async #askWhy() {
    const move = this.#lastMove();
    if (!move || this.#problem) return;
    const game = this.#isInVariation
      ? this.#game(this.number, this.#variation.slice(0, -1))
      : this.#game(this.number - 1);
    this.view = "played";
    this.#lifted = [];
    const isLatest = this.#latest.begin();
    const [why, before] = await Promise.all([
      ask("explain", { game, move }),
      ask("position", { game }),
    ]);
    if (!isLatest()) return;
    if (!this.#isInVariation) this.#position = this.data.positions[this.number];
    this.#show({ why: { ...why, before: before.stones } });
  }

  /** @param {number} number a mistake's */
  #retry(number) {
    this.go(number - 1);
    this.#problem = number;
    this.#refresh();
  }

  /**
   * The review's own choice always counts as right, and the game's move loses what the review says.
   * @param {number} problem
   * @param {string} move
   */
  async #attempt(problem, move) {
    const mistake = this.data.moves[problem];
    if (move === mistake.best || move === mistake.move) {
      this.#latest.cancel();
      this.#show({ attempt: { move, loss: move === mistake.best ? 0 : mistake.loss } });
      return;
    }
    const isLatest = this.#latest.begin();
    const attempt = await ask("judge", { game: this.#game(), move, tolerance: ANY_LOSS });
    if (isLatest()) this.#show({ attempt });
  }

  /** @param {Found} found */
  #show(found) {
    this.#found = found;
    this.draw();
  }
}
