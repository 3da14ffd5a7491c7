// The usual way of looking at a game: one move, its verdict and its reasons.
import { COLOR_NAMES, stoneIcon } from "colors";
import { button, html, toggle, withCommas } from "dom";
import { BETTER_SIGN, betterMark } from "legends";
import { firstMiss, moveLink } from "mistakes";
import { leadText } from "numbers";
import { recordNotes, story } from "overview";
import { linesOf, overlays, sentences, signsOf, VIEW_LABELS, viewLegend, viewsOf } from "reasons";
import { linked } from "sentences";

/**
 * @import { Child } from "dom"
 * @import { Card, Lens } from "lens"
 * @import { Line } from "line-player"
 * @import { Explanation, Reason } from "review-data"
 * @import { TreeNode } from "tree"
 * @import { Viewer } from "viewer"
 */

/** @implements {Lens} */
export class MoveLens {
  #viewer;
  #node;
  #weight;
  #explanation;

  /**
   * It holds for the viewer as it stands, so each drawing makes a new one.
   * @param {Viewer} viewer
   */
  constructor(viewer) {
    this.#viewer = viewer;
    this.#node = viewer.node;
    this.#weight = viewer.weightOf(viewer.node);
    this.#explanation = viewer.explanationOf(viewer.node);
  }

  scene() {
    const viewer = this.#viewer;
    const plain = viewer.plainScene(viewer.shownNode);
    if (this.#explanation) {
      const laidOver = overlays(this.#explanation, viewer.view);
      const last = viewer.view === "played" ? plain.last : undefined;
      return { ...plain, ...laidOver, last, labels: { ...laidOver.labels, ...plain.labels } };
    }
    return { ...plain, marks: this.#better ? [betterMark(this.#better)] : [] };
  }

  /**
   * @param {Child} [actions] buttons that take the place of the viewer's
   * @returns {Card}
   */
  card(actions) {
    const viewer = this.#viewer;
    const explanation = this.#explanation;
    const reasons =
      explanation && sentences(explanation, viewer.themes, (reason) => this.#showReason(reason));
    const lineButtons = this.lines().map(({ title }, index) =>
      button(title, () => this.play(index), { class: "play" }),
    );
    return {
      heading: moveHeading(viewer, this.#node),
      body: [this.#verdict(), reasons, !viewer.quiz && this.#episodeLinks(), remarks(this.#node)],
      foot: [
        explanation && this.#views(explanation),
        html("div", { class: "tabs" }, lineButtons, actions ?? viewer.moveActions()),
      ],
    };
  }

  /** @returns {Line[]} the better line first */
  lines() {
    const { color } = this.#node;
    const variation = this.#better ? (this.#weight?.variation ?? []) : [];
    if (this.#explanation) return linesOf(this.#explanation, variation);
    if (!color || variation.length === 0) return [];
    return [{ title: "Better line", color, moves: variation }];
  }

  /** @param {number} index of one of the `lines` */
  play(index, lines = this.lines()) {
    const { parent } = this.#node;
    if (!parent || !lines[index]) return;
    const mentions = this.#explanation?.mentions;
    const signs = this.#explanation && signsOf(this.#explanation);
    this.#viewer.play({ start: parent, lines, mentions, signs }, index);
  }

  /** The move that Kaname prefers, if the one played loses anything to speak of. */
  get #better() {
    const weight = this.#weight;
    const isWorse = weight?.grade !== undefined && weight.grade !== "best";
    return isWorse && weight.best !== weight.move ? weight.best : undefined;
  }

  /** @param {Reason} reason */
  #showReason({ theme, text, stones, line }) {
    const { color } = /** @type {Explanation} */ (this.#explanation);
    const told = { color, text, stakes: stones };
    const usual = this.lines();
    const index = usual.findIndex(({ moves }) => moves.join() === line.join());
    if (index >= 0) {
      this.play(index, usual.with(index, { ...usual[index], ...told }));
    } else {
      this.play(0, [{ ...told, title: this.#viewer.themes[theme], moves: line }]);
    }
  }

  /** @param {Explanation} explanation */
  #views(explanation) {
    const viewer = this.#viewer;
    const tabs = viewsOf(explanation).map((view) =>
      toggle(VIEW_LABELS[view], view === viewer.view, () => viewer.showView(view)),
    );
    return [
      html("div", { class: "view-legend" }, viewLegend(explanation, viewer.view)),
      html("div", { class: "segments", role: "group", "aria-label": "View" }, tabs),
    ];
  }

  #opening() {
    const viewer = this.#viewer;
    const { data } = viewer;
    const onPick = (/** @type {number} */ number) => viewer.pickMistake(number);
    const welcome = viewer.welcome().map((words) => html("p", {}, words));
    return [welcome, !data.unfinished && story(data, viewer.themes, onPick), recordNotes(data)];
  }

  #verdict() {
    const { data } = this.#viewer;
    const node = this.#node;
    if (!node.parent) return this.#opening();
    if (!this.#weight) return html("p", {}, `${COLOR_NAMES[node.toMove]} to play.`);
    const { move, best, loss, grade } = this.#weight;
    const find = data.finds.find(({ number }) => number === node.id);
    if (find) {
      const gain = `${find.gain.toFixed(1)} points better than the obvious ${find.obvious}`;
      return html("p", {}, linked(`A good find: ${gain}.`));
    }
    if (move === best) return html("p", {}, "Kaname's choice too.");
    if (grade === undefined) return null;
    if (grade === "best") return html("p", {}, linked(`As good as Kaname's choice, ${best}.`));
    const signs = this.#explanation ? signsOf(this.#explanation) : { [best]: BETTER_SIGN };
    const points = `${loss.toFixed(1)} points`;
    if (grade === "good") {
      return html("p", {}, linked(`Kaname prefers ${best}, by ${points}.`, { signs }));
    }
    return html(
      "p",
      {},
      html("b", { class: "loss" }, `Loses ${points}.`),
      linked(` Better: ${best}.`, { signs }),
      node.id === data.turning_point && " The game turns here.",
    );
  }

  /** From a mistake to its later misses, or from one of those back to the mistake. */
  #episodeLinks() {
    const viewer = this.#viewer;
    const first = firstMiss(viewer.data, this.#node.id);
    if (first !== undefined) {
      const link = moveLink(first, () => viewer.go(first, "reason"), `move ${first}`);
      return html("p", {}, "The same spot was first missed at ", link, ".");
    }
    const repeats = viewer.data.repeats[this.#node.id] ?? [];
    if (repeats.length === 0) return null;
    const links = repeats.map((repeat) => moveLink(repeat, () => viewer.go(repeat)));
    return html("small", {}, "Later moves that miss the same spot: ", withCommas(links), ".");
  }
}

/**
 * The move, its grade, and who leads after it.
 * @param {Viewer} viewer
 * @param {TreeNode} node
 */
export function moveHeading(viewer, node) {
  const grade = viewer.weightOf(node)?.grade;
  return [
    node.color && stoneIcon(node.color),
    title(node),
    grade && html("small", { "data-grade": grade }, grade),
    standing(viewer.estimateOf(node)?.lead),
  ];
}

/**
 * The record's comment, and the user's.
 * @param {TreeNode} node
 */
export function remarks({ comment, note }) {
  return [
    comment && quote("From the record", comment),
    note?.trim() && quote("Your comment", note),
  ];
}

/** @param {TreeNode} node */
function title({ parent, source, number, move }) {
  if (!move) return parent ? "Diagram" : "Start";
  if (source === "own") return `Trying ${move}`;
  return source === "record" ? `Variation: ${move}` : `Move ${number}: ${move}`;
}

/** @param {number | undefined} lead Black's */
function standing(lead) {
  if (lead === undefined) return null;
  const leader = COLOR_NAMES[lead >= 0 ? "B" : "W"];
  const margin = Math.abs(lead).toFixed(1);
  if (Number(margin) === 0) return html("span", { class: "standing" }, "Even");
  const title = `${leader} leads by ${margin} points`;
  return html("span", { class: "standing", title }, leadText(lead));
}

/**
 * @param {string} source
 * @param {string} text
 */
function quote(source, text) {
  const words = html("p", { class: "comment" }, linked(text));
  return html("blockquote", {}, html("small", {}, source), words);
}
