// A game's moves and variations. This knows no rules: each step says what it captures.
import { otherColor } from "colors";
import { EMPTY } from "stones";

/**
 * @import { Board } from "board"
 * @import { Color, Step, ViewedNode } from "review-data"
 */

/**
 * @typedef {object} TreeNode
 * @property {number} id on the main line, this is the move's number
 * @property {TreeNode | null} parent
 * @property {TreeNode[]} children
 * @property {number} number how many moves lead here
 * @property {"game" | "record" | "own"} source the main line, a variation in the file, or the user
 * @property {Color} toMove
 * @property {Color} [color]
 * @property {string} [move]
 * @property {Record<string, string>} [changes]
 * @property {string} [comment] the record's
 * @property {Record<string, string>} [labels] the record's
 * @property {string} [note] the user's comment
 *
 * All that the user has added, as plain data. A move comes after its parent.
 * @typedef {object} Additions
 * @property {(Step & { id: number, parent: number })[]} moves
 * @property {Record<number, string>} comments by node
 */

/**
 * The stones after a step.
 * @param {Board} board
 * @param {string} stones
 * @param {Partial<Step>} step
 */
export function after(board, stones, { color, move, changes = {} }) {
  const points = [...stones];
  if (color && move && board.has(move)) points[board.pointNamed(move)] = color;
  for (const [name, stone] of Object.entries(changes)) points[board.pointNamed(name)] = stone;
  return points.join("");
}

/**
 * From the start to `node`.
 * @param {TreeNode} node
 */
export function pathTo(node) {
  const path = [];
  for (let each = /** @type {TreeNode | null} */ (node); each; each = each.parent) path.push(each);
  return path.reverse();
}

/**
 * The last node on the way to `node` that is of one of the `sources`.
 * @param {TreeNode} node
 * @param {TreeNode["source"][]} sources
 */
export function lastOf(node, sources) {
  const path = pathTo(node);
  return path.findLast(({ source }) => sources.includes(source)) ?? path[0];
}

export class GameTree {
  /** @type {Map<number, TreeNode>} in the order in which they were added */
  nodes = new Map();
  /** @type {TreeNode[]} by the number of moves played */
  main;
  #board;
  #nextId;
  /** @type {WeakMap<TreeNode, string>} */
  #stones = new WeakMap();

  /**
   * @param {Board} board
   * @param {ViewedNode[]} viewed
   * @param {number} moves in the main line
   */
  constructor(board, viewed, moves) {
    this.#board = board;
    for (const [id, node] of viewed.entries()) this.#add(id, node, id > moves ? "record" : "game");
    this.main = [...this.nodes.values()].slice(0, moves + 1);
    this.#nextId = viewed.length;
  }

  /** @param {TreeNode} node */
  stonesAt(node) {
    let stones = EMPTY.repeat(this.#board.width * this.#board.height);
    for (const each of pathTo(node)) {
      stones = this.#stones.get(each) ?? after(this.#board, stones, each);
      this.#stones.set(each, stones);
    }
    return stones;
  }

  /**
   * So many moves on, or back, as far as the line goes. The game's end stops a longer stride.
   * @param {TreeNode} node
   * @param {number} moves
   */
  along(node, moves) {
    const path = pathTo(node);
    if (moves < 0) return path[Math.max(path.length - 1 + moves, 0)];
    const last = this.main.length - 1;
    if (node.source === "game" && node.id < last) return this.main[Math.min(node.id + moves, last)];
    if (node.source === "game" && moves > 1) return node;
    let reached = node;
    for (let taken = 0; taken < moves && reached.children.length > 0; taken += 1) {
      reached = reached.children[0];
    }
    return reached;
  }

  /**
   * The child of `parent` that has this move, which is added as the user's if there is none.
   * @param {TreeNode} parent
   * @param {Step} step
   */
  extend(parent, step) {
    const isSame = (/** @type {TreeNode} */ { color, move }) =>
      color === step.color && move === step.move;
    return parent.children.find(isSame) ?? this.#addOwn(this.#nextId, parent.id, step);
  }

  /**
   * Takes away one of the user's moves, and all that follow it.
   * @param {TreeNode} node
   */
  remove(node) {
    const siblings = node.parent?.children ?? [];
    siblings.splice(siblings.indexOf(node), 1);
    const doomed = [node];
    for (const each of doomed) {
      this.nodes.delete(each.id);
      doomed.push(...each.children);
    }
  }

  /** @returns {Additions} */
  additions() {
    /** @type {Additions} */
    const additions = { moves: [], comments: {} };
    for (const { id, parent, source, color, move, changes, note } of this.nodes.values()) {
      if (source === "own" && parent && color && move) {
        additions.moves.push({ id, parent: parent.id, color, move, changes });
      }
      if (note?.trim()) additions.comments[id] = note;
    }
    return additions;
  }

  /**
   * These take the place of what the user has added so far.
   * @param {Additions} additions
   */
  restore({ moves, comments }) {
    for (const node of this.nodes.values()) {
      if (node.source === "own") this.remove(node);
    }
    for (const { id, parent, ...step } of moves) {
      if (this.nodes.has(parent) && !this.nodes.has(id)) this.#addOwn(id, parent, step);
    }
    for (const node of this.nodes.values()) node.note = comments[node.id];
  }

  /**
   * @param {number} id
   * @param {number} parent
   * @param {Step} step
   */
  #addOwn(id, parent, step) {
    this.#nextId = Math.max(this.#nextId, id + 1);
    return this.#add(id, { ...step, parent, to_move: otherColor(step.color) }, "own");
  }

  /**
   * @param {number} id
   * @param {ViewedNode} viewed
   * @param {TreeNode["source"]} source
   */
  #add(id, { parent: parentId, to_move: toMove, ...rest }, source) {
    const parent = parentId === null ? null : (this.nodes.get(parentId) ?? null);
    const earlier = parent?.number ?? 0;
    const number = rest.move ? earlier + 1 : earlier;
    /** @type {TreeNode} */
    const node = { ...rest, id, parent, children: [], number, source, toMove };
    parent?.children.push(node);
    this.nodes.set(id, node);
    return node;
  }
}
