import { Graph, layout, type Point } from '@dagrejs/dagre';
import type { Task } from '@ringi/core';
import { Workflow } from 'lucide';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { useLinks, useQuery, useRoom } from '../state/room.ts';
import { Empty, Loaded, Notice } from '../ui/basics.tsx';
import { State, titleOf, toneOfState } from '../ui/work.tsx';

const NODE = { width: 208, height: 76 };
/** The layout's cost grows with the edges, and with the ranks that each one crosses. */
const MOST_EDGES = 240;

interface Drawing {
  width: number;
  height: number;
  centres: Map<string, Point>;
  edges: { from: string; to: string; path: string }[];
  whole: boolean;
}

function curveThrough(points: Point[]): string {
  const steps = points.map(({ x, y }, index) => {
    const last = points[index - 1];
    return last ? `C${(last.x + x) / 2} ${last.y} ${(last.x + x) / 2} ${y} ${x} ${y}` : `M${x} ${y}`;
  });
  return `${steps.join('')}m-6 -4l6 4l-6 4`;
}

function draw(tasks: Task[]): Drawing {
  const graph = new Graph().setGraph({ rankdir: 'LR', ranker: 'tight-tree', nodesep: 16, ranksep: 56 });
  for (const { id } of tasks) graph.setNode(id, { ...NODE });
  const all = tasks.flatMap(({ id, after }) =>
    after.filter((from) => graph.hasNode(from)).map((from) => ({ from, to: id })),
  );
  const links = all.slice(-MOST_EDGES);
  for (const { from, to } of links) graph.setEdge(from, to, {});
  layout(graph);
  const side = (id: string, sign: number): Point => ({
    x: graph.node(id).x + sign * (NODE.width / 2 + 1),
    y: graph.node(id).y,
  });
  const edges = links.map(({ from, to }) => {
    // Dagre's points alternate between the gaps and the ranks. In a rank, an edge runs level past its nodes.
    const ranks = (graph.edge(from, to).points as Point[]).slice(1, -1).filter((_, index) => index % 2 === 1);
    const passing = ranks.flatMap(({ x, y }) => [-1, 1].map((sign) => ({ x: x + (sign * NODE.width) / 2, y })));
    return { from, to, path: curveThrough([side(from, 1), ...passing, side(to, -1)]) };
  });
  const { width, height } = graph.graph();
  return {
    width,
    height,
    edges,
    centres: new Map(tasks.map(({ id }) => [id, graph.node(id)])),
    whole: links.length === all.length,
  };
}

function Picture({ tasks, partial }: { tasks: Task[]; partial: boolean }): JSX.Element {
  const { overview, options } = useRoom();
  const { thread } = useLinks();
  const shape = tasks.map(({ id, after }) => `${id}:${after}`).join();
  const { width, height, centres, edges, whole } = useMemo(() => draw(tasks), [shape]);
  const byId = new Map(tasks.map((task) => [task.id, task]));
  return (
    <div class="scroller graph-scroller">
      {(partial || !whole) && (
        <Notice
          tone="info"
          title="This is part of the graph:"
          hint="the tasks that changed last, and what they wait for."
        />
      )}
      <div class="graph" style={{ width: `${width}px`, height: `${height}px` }}>
        <svg aria-hidden="true">
          {edges.map(({ from, to, path }) => (
            <path d={path} class={byId.get(to)?.blockedBy.includes(from) ? 'blocking' : undefined} />
          ))}
        </svg>
        {tasks.map((task) => {
          const { x = 0, y = 0 } = centres.get(task.id) ?? {};
          const place = { left: x - NODE.width / 2, top: y - NODE.height / 2, ...NODE };
          const waitedFor = task.after.flatMap((id) => byId.get(id) ?? []).map(titleOf);
          return (
            <a
              key={task.id}
              class={`card task node edge-${toneOfState(overview.profile, task.state)}`}
              style={Object.fromEntries(Object.entries(place).map(([name, pixels]) => [name, `${pixels}px`]))}
              href={thread(task.id)}
              title={task.subject}
              aria-current={options.thread === task.id}
              data-step
            >
              <span class="task-title">{titleOf(task)}</span>
              <span class="row small faint">
                <State state={task.state} /> {task.ready ? 'ready' : task.assignees[0]}
              </span>
              {waitedFor.length > 0 && <span class="unseen">After: {waitedFor.join('; ')}</span>}
            </a>
          );
        })}
      </div>
    </div>
  );
}

export function WorkGraph(): JSX.Element {
  return (
    <Loaded answer={useQuery('panel/graph')}>
      {({ tasks, partial }) =>
        tasks.length > 0 ? (
          <Picture tasks={tasks} partial={partial} />
        ) : (
          <Empty
            icon={Workflow}
            title={`No ${partial ? 'recent ' : ''}task waits for another`}
            hint="`ringi send --after <task>` opens one that does."
          />
        )
      }
    </Loaded>
  );
}
