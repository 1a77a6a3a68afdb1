// What the library's `render::scene` sends. Cells count from 0 and digits from 1.

export type Candidate = [cell: number, digit: number];

/** What has been done to a puzzle's first position. */
export interface Moves {
  placed: Candidate[];
  removed: Candidate[];
}

export interface PuzzleJson {
  grid: (number | null)[][];
  candidates?: (number[] | null)[][];
  solution?: unknown;
  name?: string;
}

export type Shape = [tag: "polyline" | "text", attributes: [string, string][], text: string];

export interface Board {
  puzzle: PuzzleJson;
  rows: number;
  columns: number;
  /** The side of a cell and the margin, in the units of `paths`. */
  cell: number;
  margin: number;
  paths: [kind: string, data: string][];
  /** What lies under and over `paths`, and how far it reaches above, left of, below and right of the grid. */
  clues: { under: Shape[]; over: Shape[]; overhang: number[] };
  places: [row: number, column: number][];
  names: string[];
  labels: string[];
  symbols: string[];
  givens: number[];
  /** The first position. */
  digits: number[];
  candidates: number[][];
  has_marks: boolean;
  caption: string[];
  units: { name: string; cells: number[]; row: number | null; column: number | null }[];
  views: string[];
  clashes: { cells: number[]; text: string };
}

export interface HallSet {
  text: string;
  left: number[];
  right: number[];
  pattern: Candidate[];
  eliminations: Candidate[];
}

export interface GraphNode {
  label: string;
  component: number | null;
}

export interface Graph {
  title: string;
  text: string;
  sides: [string, string];
  cells: number[];
  left: GraphNode[];
  right: GraphNode[];
  edges: [kind: "kept" | "removed" | "matched", left: number, right: number][];
  sets: HallSet[];
}

export interface Step extends Moves {
  technique: string;
  text: string;
  inner: [depth: number, text: string][];
  pattern: Candidate[];
  other_colour: Candidate[];
  area: number[];
  links: [from: Candidate, to: Candidate, strong: boolean][];
  placements: Candidate[];
  eliminations: Candidate[];
  graph: Graph | null;
}

export interface Story {
  steps: Step[];
  ending: string;
  is_whole: boolean;
}

export interface Answer {
  text: string;
  is_unsatisfiable: boolean;
  digits: number[] | null;
  cells: number[];
}

export interface Contrast {
  scheme: string;
  text: string;
  candidates: number[][] | null;
  only: Candidate[];
  steps: string[];
}

/** What to show on a board, with any of the marks that a step makes. */
export interface Picture extends Partial<Step> {
  digits: number[];
  candidates?: number[][] | null;
  flagged?: number[];
}
