// What a lens holds. Types only, so that a browser can share them.

export type Cell = string | number | boolean | null;

export interface Figure {
  label: string;
  value: string | number;
  unit?: string;
  note?: string;
  tone?: 'good' | 'warn' | 'bad';
}

/** One value for each of the chart's labels; null is a gap. */
export interface Series {
  name: string;
  values: (number | null)[];
}

export type Block = { title?: string } & (
  | { type: 'text' /** Markdown. */; text: string }
  | { type: 'table'; columns: string[] /** Each as long as `columns`. */; rows: Cell[][] }
  | { type: 'figures'; items: Figure[] }
  | { type: 'chart'; kind: 'bar' | 'line'; labels: string[]; series: Series[]; unit?: string }
  | { type: 'html' /** Untrusted: only ever shown in a sandboxed frame. */; html: string }
);

export interface LensContent {
  title: string;
  blocks: Block[];
}

export interface Lens extends LensContent {
  id: string;
  room: string;
  /** An exhibit is a lens in a conversation's room, so no author can claim to have made one. */
  kind: 'lens' | 'exhibit';
  version: number;
  by: string;
  time: string;
  /** Anyone can write any board key. When this one holds no valid lens, `blocks` is empty and this says why. */
  problem?: string;
}
