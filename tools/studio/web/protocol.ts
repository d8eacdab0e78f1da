// What the worker sends. documents.cpp has the other side of each.

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export type Cell = [number, number];

export interface Failure {
  pass: string;
  guarantee: boolean;
  message: string;
  cells: Cell[];
  blamed: string;
  heldAfter: string;
  attempts: number;
}

export interface Pass {
  id: string;
  use: string;
  guarantee: boolean;
  reach: string;
  place: string;
  reads: string[];
  writes: string[];
  with: { path: string; value: string }[];
  /** False if it came from the cache; `ms` is then the time that it last took. */
  ran: boolean;
  ms: number | null;
  thumbnail: string;
}

export interface Knob {
  name: string;
  doc: string;
  value: string;
  min?: number;
  max?: number;
  choices: string[];
}

export interface World {
  name: string;
  seed: string;
  code: string;
  attempt: number;
  ms: number;
  /** Null for an infinite world. */
  bounds: Rect | null;
  tiles: { name: string; color: string }[];
  layers: { name: string; type: string }[];
  knobs: Knob[];
  passes: Pass[];
  /** How many passes, from the first, have a picture. */
  made: number;
  edges: { from: number; to: number; layer: string }[];
  metrics: { name: string; value: number }[];
  failure: Failure | null;
  formats: string[];
  command: string;
  /** Graphviz's JSON, or empty. */
  layout: string;
  /** A list of `Declaration`, as JSON. */
  declarations: string;
}

export interface Parameter {
  name: string;
  type: string;
  doc: string;
  default?: unknown;
  min?: number;
  max?: number;
  choices?: string[];
  item?: Parameter;
  fields?: Parameter[];
}

export interface Declaration {
  name: string;
  summary: string;
  params: Parameter[];
}

export interface Marker {
  kind: string;
  color: string;
  shape: string;
  /** x, y, x, y, ... */
  points: number[];
  paths: { closed: boolean; points: number[] }[];
}

export interface Picture {
  area: Rect;
  png: string;
  grid: string;
  range: [number, number];
  tileCounts: number[];
  changedCells: number;
  markers: Marker[];
  failure: Failure | null;
}

export interface History {
  history: { pass: string; layer: string; before: string | null; after: string | null }[];
}

export interface Diagnostic {
  file: string;
  line: number;
  column: number;
  message: string;
  source: string;
}

/** An empty `pass` is the finished world, and an empty `layer` is whatever the pass wrote. */
export interface View {
  pass: string;
  layer: string;
  changes: boolean;
}

/** Names one world. */
export interface Choice {
  seed: string;
  set: string[];
}

export interface Snapshot {
  world: World;
  after: Picture[];
  changes: Partial<Picture>[];
}
