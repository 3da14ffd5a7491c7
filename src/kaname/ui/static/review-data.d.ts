// The JSON of a review, as kaname.review.viewer_data writes it. Points and moves go by their names,
// such as "D4". Leads and win rates are Black's. Leads and losses are rounded to a tenth.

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

export type Grade = "best" | "good" | "inaccuracy" | "mistake" | "blunder";

export interface MoveReview {
  number: number;
  color: Color;
  move: string;
  /** After the move. */
  lead: number;
  /** In points, for the mover. */
  loss: number;
  best: string;
  /** Begins with the best move. */
  variation: string[];
  /** Missing for a move that cannot be judged, such as a handicap stone. */
  grade?: Grade;
}

export interface PlayerSummary {
  /** The opening, the middle game and the endgame. */
  phases: { loss_a_move: number | null }[];
  grades: Record<Grade, number>;
}

/** A right move that was not the obvious one. */
export interface Find {
  number: number;
  obvious: string;
  gain: number;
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
  /** Names the networks, and says how far to trust them. */
  note: string;
  /** About a network of unknown quality. */
  caution: string | null;
  /** Of a better network. */
  offer: string | null;
  warnings: string[];
  /** The record's own, by the number of moves played. */
  comments: Record<number, string>;
  played: { color: Color; move: string }[];
  /** By the number of moves played. */
  positions: Position[];
  /** These three go by the move's number, from 1. */
  moves: Record<number, MoveReview>;
  repeats: Record<number, number[]>;
  explanations: Record<number, MistakeExplanation>;
  /** The numbers of the mistakes, the one with most to teach first. */
  lessons: number[];
  /** Of each player who is reviewed. */
  summary: Partial<Record<Color, PlayerSummary>>;
  turning_point: number | null;
  finds: Find[];
  /** Only in the app, which shows a review while it runs. */
  unfinished?: boolean;
  stage?: string;
  share?: number;
}
