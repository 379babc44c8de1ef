import { Graph, layout, type Point } from '@dagrejs/dagre';
import type { Task } from '@ringi/core';

export const NODE = { width: 208, height: 76 };
/** Dagre places a hidden node in each column that an edge crosses, and its time grows faster than their number. */
const MOST_COLUMNS_CROSSED = 500;

type Waiter = Pick<Task, 'id' | 'after' | 'blockedBy'>;

interface Link {
  from: string;
  to: string;
  blocking: boolean;
}

export interface Drawing {
  width: number;
  height: number;
  centres: Map<string, Point>;
  edges: (Link & { path: string })[];
  /** False if links were left out that no chain of the others implies. */
  whole: boolean;
}

/** For each task, the links that no chain of others implies. */
function directLinks(tasks: Waiter[], kind: 'after' | 'blockedBy'): Map<string, string[]> {
  const upstream = new Map<string, Set<string>>();
  const direct = new Map<string, string[]>();
  for (const task of tasks) {
    const sources = task[kind].filter((id) => upstream.has(id));
    const implied = new Set(sources.flatMap((id) => [...(upstream.get(id) ?? [])]));
    direct.set(
      task.id,
      sources.filter((id) => !implied.has(id)),
    );
    upstream.set(task.id, new Set([...implied, ...sources]));
  }
  return direct;
}

/** A link that blocks is implied only by a chain that blocks too. */
function linksOf(tasks: Waiter[]): Link[] {
  const [waits, blocks] = [directLinks(tasks, 'after'), directLinks(tasks, 'blockedBy')];
  return tasks.flatMap(({ id: to, blockedBy }) =>
    [...new Set([...(waits.get(to) ?? []), ...(blocks.get(to) ?? [])])].map((from) => ({
      ...{ from, to },
      blocking: blockedBy.includes(from),
    })),
  );
}

/** Each task stands right of all that it waits for, and as near as it can to what waits for it. */
function columnsOf(tasks: Waiter[], links: Link[]): (id: string) => number {
  const columns = new Map<string, number>();
  const at = (id: string): number => columns.get(id) ?? 0;
  for (const { from, to } of links) columns.set(to, Math.max(at(to), at(from) + 1));
  for (const { id } of tasks.toReversed()) {
    const next = links.filter(({ from }) => from === id).map(({ to }) => at(to));
    if (next.length > 0) columns.set(id, Math.min(...next) - 1);
  }
  return at;
}

/** Every task's shortest link comes first, then its second shortest, and so on. */
function affordable(links: Link[], span: (link: Link) => number): Link[] {
  const counts = new Map<string, number>();
  const count = (id: string): number => counts.set(id, (counts.get(id) ?? 0) + 1).get(id) ?? 0;
  let left = MOST_COLUMNS_CROSSED;
  return links
    .toSorted((a, b) => span(a) - span(b))
    .map((link) => ({ link, turn: Math.min(count(link.from), count(link.to)) }))
    .sort((a, b) => a.turn - b.turn)
    .flatMap(({ link }) => {
      if (span(link) > left) return [];
      left -= span(link);
      return link;
    });
}

function curveThrough(points: Point[]): string {
  const steps = points.map(({ x, y }, index) => {
    const last = points[index - 1];
    return last ? `C${(last.x + x) / 2} ${last.y} ${(last.x + x) / 2} ${y} ${x} ${y}` : `M${x} ${y}`;
  });
  return `${steps.join('')}m-6 -4l6 4l-6 4`;
}

/** `tasks` are oldest first, so each comes after all that it waits for. */
export function draw(tasks: Waiter[]): Drawing {
  const all = linksOf(tasks);
  const column = columnsOf(tasks, all);
  const span = ({ from, to }: Link): number => column(to) - column(from);
  const kept = new Set(affordable(all, span));
  const links = all.filter((link) => kept.has(link));
  const graph = new Graph().setGraph({ rankdir: 'LR', ranker: 'tight-tree', nodesep: 16, ranksep: 56 });
  for (const { id } of tasks) graph.setNode(id, { ...NODE });
  for (const link of links) graph.setEdge(link.from, link.to, { minlen: span(link) });
  layout(graph);
  const side = (id: string, sign: number): Point => ({
    x: graph.node(id).x + sign * (NODE.width / 2 + 1),
    y: graph.node(id).y,
  });
  const edges = links.map((link) => {
    const { from, to } = link;
    // Dagre's points alternate between the gaps and the ranks. In a rank, an edge runs level past its nodes.
    const ranks = (graph.edge(from, to).points as Point[]).slice(1, -1).filter((_, index) => index % 2 === 1);
    const passing = ranks.flatMap(({ x, y }) => [-1, 1].map((sign) => ({ x: x + (sign * NODE.width) / 2, y })));
    return { ...link, path: curveThrough([side(from, 1), ...passing, side(to, -1)]) };
  });
  const { width, height } = graph.graph();
  const centres = new Map(tasks.map(({ id }) => [id, graph.node(id)]));
  return { width, height, edges, centres, whole: links.length === all.length };
}
