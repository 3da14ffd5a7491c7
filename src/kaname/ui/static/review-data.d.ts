// The JSON of a review, as kaname.review.viewer_data writes it. Points and moves go by their names,
// such as "D4". Leads and win rates are Black's.

export type Color = "B" | "W";

/** How much each point's stone motivates a move, from -1 to 1. */
export type Heat = Record<string, number>;

export interface BoardShape {
  width: number;
  height: number;
  stars: number[];
}

/** The estimates are missing until the review reaches the position. */
export interface Position {
  /** ".", "B" or "W" a point, row by row. */
  stones: string;
  to_move: Color;
  lead?: number;
  winrate?: number;
  /** A letter a point, from "a" for White's to "u" for Black's. */
  ownership?: string;
}

export interface MoveReview {
  number: number;
  color: Color;
  move: string;
  /** In points, for the mover. */
  loss: number;
  best: string;
  /** Begins with the best move. */
  variation: string[];
}

export interface Explanation {
  move: string;
  color: Color;
  summary: string;
  heat: Heat;
}

/** An explanation of the better move, against the one played. */
export interface MistakeExplanation extends Explanation {
  contrast: {
    stones: { point: string; relevance: number }[];
    /** What the mover gains at each point. */
    ownership_shift: number[];
  };
}

export interface ReviewData extends BoardShape {
  players: Record<Color, string>;
  ranks: Record<Color, string>;
  facts: string[];
  network: string;
  note: string;
  warnings: string[];
  played: { color: Color; move: string }[];
  /** By the number of moves played. */
  positions: Position[];
  /** These three go by the move's number, from 1. */
  moves: Record<number, MoveReview>;
  repeats: Record<number, number[]>;
  explanations: Record<number, MistakeExplanation>;
  /** Only in the app, which shows a review while it runs. */
  unfinished?: boolean;
  stage?: string;
  share?: number;
}
