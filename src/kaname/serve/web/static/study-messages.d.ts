// What the server answers the study screen. study_messages.py says what the fields mean.

export interface Upload {
  sgf: string;
  warnings: string[];
}

export interface Analysis {
  visits: number;
  lead: number;
  candidates: { move: string; visits: number; lead: number; variation: string[] }[];
  ownership: string;
}

export interface Lift {
  moves: { move: string; before: number; after: number }[];
}
