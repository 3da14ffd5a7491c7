// What the parts of a viewer ask of each other.
import type { Child } from "dom";
import type { Color, Group, Step } from "review-data";
import type { Scene } from "stones";
import type { TreeNode } from "tree";

/** The three parts of the card. Only the body scrolls, so the buttons keep their place. */
export interface Card {
  heading: Child;
  body: Child;
  foot?: Child;
}

/** One way of looking at the game. It has the board and the card to itself. */
export interface Lens {
  scene(): Scene;
  card(): Card;
  /** Takes a point that is picked on the board, in place of the viewer. */
  pick?(point: string): unknown;
}

/** Answers what a review's data does not. The app asks the engine, and a report looks it up. */
export interface Advisor {
  /** A line from `node`, as far as it is legal. `color` begins it. */
  steps(node: TreeNode, moves: string[], color: Color): Promise<Step[]>;
  /** Null if they cannot be told here. */
  groups(node: TreeNode): Promise<Group[] | null>;
  /** What a move from `node` loses, in points. Null if that cannot be told. */
  loss(node: TreeNode, move: string): Promise<number | null>;
  /** Says how far to trust the groups' statuses. */
  groupsNote: string;
}
