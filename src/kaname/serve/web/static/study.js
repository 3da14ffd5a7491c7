// The report's viewer, with an engine behind it: variations, live analysis, "why?", lifting stones, and problems.
import { Latest, ask, pause, remember } from "./api.js";
import { COLOR_NAMES, button, fill, html, leadText, stoneIcon } from "./dom.js";
import { makePickable } from "./input.js";
import { Viewer, heatLegend, moveMarks } from "./viewer.js";

const LIVE_VISITS = 1000;
const SOLVED_WITHIN = 1.5;
const percent = (share) => `${Math.round(100 * share)}%`;
const table = (headings, rows) => html("table", {},
  html("tr", {}, headings.map((heading) => html("th", {}, heading))),
  rows.map((row) => html("tr", {}, row.map((cell, index) => html("td", { class: index === row.length - 1 && "wide" }, cell)))));

export class Study extends Viewer {
  // state: number, view, variation (moves tried from there), lifted (points), problem (a mistake's number), live.
  constructor(root, data, sgf, state, onOpenAnother) {
    super(root, data);
    Object.assign(this, { sgf, onOpenAnother, latest: new Latest(), found: {}, variation: [], lifted: [], problem: null, live: false }, state);
    this.tools = html("div", { class: "tabs" });
    this.card.after(this.tools);
    makePickable(this.board, (point) => this.pick(point), (point) => this.shown.stones[point] === "." && this.shown.to_move);
    this.shown = data.positions[this.number];
    this.refresh();
  }

  close() {
    this.latest.begin();
  }

  get game() {
    return { sgf: this.sgf, number: this.number, moves: this.variation };
  }

  get isOnRecord() {
    return !this.variation.length && !this.lifted.length && !this.problem;
  }

  go(number, view = "played") {
    Object.assign(this, { variation: [], lifted: [], problem: null, found: {} });
    super.go(number, view);
    this.refresh();
  }

  keys() {
    const back = this.variation.length && { ArrowLeft: () => this.explore({ variation: this.variation.slice(0, -1) }) };
    return { ...super.keys(), ...back, Escape: () => this.go(this.number), w: () => this.askWhy(), a: () => this.toggleLive() };
  }

  toggleLive() {
    this.live = !this.live;
    this.refresh();
  }

  // The other views draw the board before the move, so exploring starts from there.
  async explore(changes) {
    const next = { number: this.number - (this.view !== "played"), view: "played", variation: this.variation, lifted: [], ...changes };
    const shown = await ask("position", { game: { sgf: this.sgf, number: next.number, moves: next.variation } });
    Object.assign(this, next, { shown });
    await this.refresh();
  }

  async pick(point) {
    const name = this.board.name(point);
    if (this.problem) return this.answer(name);
    if (this.shown.stones[point] === ".") return this.explore({ variation: [...this.variation, name] });
    return this.explore({ lifted: this.lifted.includes(name) ? this.lifted.filter((other) => other !== name) : [...this.lifted, name] });
  }

  async learn(name, action, fields, current = this.latest.begin()) {
    const answer = await ask(action, { game: this.game, ...fields });
    if (!current()) return false;
    this.found[name] = answer;
    this.draw();
    return true;
  }

  async refresh() {
    const current = this.latest.begin();
    const { number, view, variation, lifted, problem, live } = this;
    remember("study-state", { number, view, variation, lifted, problem, live });
    const shown = variation.length ? await ask("position", { game: this.game }) : this.data.positions[number - (view !== "played")];
    if (!current()) return;
    Object.assign(this, { shown, found: {} });
    this.draw();
    if (lifted.length) return void (await this.learn("lift", "lift", { points: lifted }, current));
    if (problem || view !== "played" || !(live || variation.length)) return;
    await pause(120); // someone stepping through the game does not want each position searched
    for (let visits = 24; current() && (this.found.analysis?.visits ?? 0) < LIVE_VISITS; visits *= 2) {
      await this.learn("analysis", "analyze", { visits: Math.min(visits, LIVE_VISITS) }, current);
    }
  }

  // Explains the last move on the board, and draws the board as it was before it.
  async askWhy() {
    const { number, variation, sgf } = this;
    const move = variation.at(-1) ?? this.data.played[number - 1]?.move;
    if (!move || this.problem) return;
    const game = variation.length ? { sgf, number, moves: variation.slice(0, -1) } : { sgf, number: number - 1 };
    Object.assign(this, { view: "played", lifted: [] });
    const current = this.latest.begin();
    const [why, before] = await Promise.all([ask("explain", { game, move }), ask("position", { game })]);
    if (!current()) return;
    this.shown = variation.length ? this.shown : this.data.positions[number];
    this.found = { why: { ...why, board: before.stones } };
    this.draw();
  }

  retry(mistake) {
    this.go(mistake.number - 1);
    this.problem = mistake.number;
    this.refresh();
  }

  // The review's own choice always counts as right.
  async answer(move) {
    if (move !== this.data.moves[this.problem].best) return this.learn("verdict", "judge", { move, tolerance: 1000 });
    this.found.verdict = { move, loss: 0 };
    return this.draw();
  }

  scene() {
    const { found: { why, lift, analysis, verdict }, shown } = this;
    if (why) return { stones: why.board, heat: why.heat, marks: [{ point: why.move, kind: "better", text: "★" }] };
    if (this.problem) {
      const marks = verdict && moveMarks({ best: verdict.move, move: verdict.move }).slice(verdict.loss > SOLVED_WITHIN ? 1 : 0).slice(0, 1);
      return { stones: shown.stones, last: this.data.played[this.number - 1]?.move, marks };
    }
    if (this.lifted.length) {
      const likely = (lift?.moves ?? []).filter(({ before, after }) => Math.max(before, after) >= 0.01);
      const odds = likely.map(({ move, before, after }) => ({ point: move, kind: after >= before ? "rises" : "falls", text: percent(after) }));
      return { stones: shown.stones, faded: this.lifted, marks: [...this.lifted.map((point) => ({ point, kind: "lifted" })), ...odds] };
    }
    const scene = this.variation.length ? { stones: shown.stones, last: this.variation.at(-1) } : super.scene();
    if (!analysis) return scene;
    const sign = shown.to_move === "B" ? 1 : -1;
    const marks = analysis.candidates.map(({ move, lead }, rank) => ({
      point: move, kind: rank ? "candidate" : "top", text: rank ? (sign * (lead - analysis.candidates[0].lead)).toFixed(1) : "best" }));
    return { ...scene, marks, ownership: this.ownership && analysis.ownership };
  }

  problemCard() {
    const [{ verdict }, mistake] = [this.found, this.data.moves[this.problem]];
    const own = this.mistakes.filter((move) => move.color === mistake.color);
    const next = own[own.findIndex((move) => move.number === this.problem) + 1];
    let text = `In the game, ${mistake.move} lost ${mistake.loss.toFixed(1)} points. Find something better.`;
    if (verdict) text = verdict.loss > SOLVED_WITHIN ? `${verdict.move} loses about ${Math.round(verdict.loss)} points. Try again.` : `Yes: ${verdict.move} is good.`;
    return [html("h2", {}, stoneIcon(mistake.color), `${COLOR_NAMES[mistake.color]} to play`), html("p", {}, text),
      html("div", { class: "tabs" }, button("Show the answer", () => this.go(this.problem, "why")), next && button("Next problem", () => this.retry(next)))];
  }

  cardContent() {
    const { why, lift, analysis } = this.found;
    if (this.problem) return this.problemCard();
    if (why) return [html("h2", {}, stoneIcon(why.color), `Why ${why.move}?`), html("p", { class: "summary" }, why.summary), heatLegend(`★ ${why.move}`)];
    if (this.lifted.length) {
      return [html("h2", {}, `Without ${this.lifted.join(", ")}`),
        html("p", { class: "legend" }, `How likely ${COLOR_NAMES[this.shown.to_move]}'s moves are. Pick a lifted stone to put it back.`),
        lift && table(["Move", "With", "Without"], lift.moves.map(({ move, before, after }) => [move, percent(before), percent(after)]))];
    }
    const heading = html("h2", {}, `Trying ${this.variation.join(" ")}`, analysis && html("span", { class: "standing" }, leadText(analysis.lead)));
    const rows = analysis?.candidates.slice(0, 4).map((each) => [each.move, leadText(each.lead), `${each.visits}`, each.variation.slice(1, 8).join(" ")]);
    return [this.variation.length ? heading : super.cardContent(), rows && table(["Next", "Lead", "Visits", "Then"], rows)];
  }

  draw() {
    super.draw();
    const { data } = this;
    const mistake = this.isOnRecord && this.number in data.explanations && data.moves[this.number];
    fill(this.tools,
      data.unfinished && [html("progress", { value: data.share, "aria-label": data.stage })],
      (!this.isOnRecord || this.found.why) && button("Back to the game", () => this.go(this.number)),
      !this.problem && button("Why this move?", () => this.askWhy(), { disabled: !this.number && !this.variation.length }),
      mistake && button("Retry it", () => this.retry(mistake)),
      !this.problem && button("Candidates", () => this.toggleLive(), { "aria-pressed": `${this.live}` }));
    this.header.append(button("Open another", this.onOpenAnother, { class: "aside" }));
    this.footer.prepend(html("p", {}, "Pick an empty point to try a move, or a stone to lift it off the board. W asks why, A shows candidates."));
  }
}
