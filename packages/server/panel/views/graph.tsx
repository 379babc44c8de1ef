import type { Task } from '@ringi/core';
import { Workflow } from 'lucide';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { useLinks, useQuery, useRoom } from '../state/room.ts';
import { Empty, Loaded, Notice } from '../ui/basics.tsx';
import { State, titleOf, toneOfState } from '../ui/work.tsx';
import { draw, NODE } from './graph-layout.ts';

function Picture({ tasks, partial }: { tasks: Task[]; partial: boolean }): JSX.Element {
  const { overview, options } = useRoom();
  const { thread } = useLinks();
  const shape = tasks.map(({ id, after, blockedBy }) => `${id}:${after}:${blockedBy}`).join();
  const { width, height, centres, edges, whole } = useMemo(() => draw(tasks), [shape]);
  const byId = new Map(tasks.map((task) => [task.id, task]));
  // The corner of a large graph can be empty, and its finished part is of least interest.
  const start = tasks.find(({ id }) => id === options.thread) ?? tasks.find(({ final }) => !final) ?? tasks.at(-1);
  const startNode = useRef<HTMLAnchorElement>(null);
  useLayoutEffect(() => startNode.current?.scrollIntoView({ block: 'center', inline: 'center' }), []);
  return (
    <>
      {(partial || !whole) && (
        <div class="banners">
          <Notice
            tone="info"
            title="This is part of the graph:"
            hint={
              partial
                ? 'the tasks that changed last, and what they wait for.'
                : 'it has too many links to draw. Open a task to see what it waits for.'
            }
          />
        </div>
      )}
      <div class="scroller graph-scroller">
        <div class="graph" style={{ width: `${width}px`, height: `${height}px` }}>
          <svg aria-hidden="true">
            {edges.map(({ path, blocking }) => (
              <path d={path} class={blocking ? 'blocking' : undefined} />
            ))}
          </svg>
          {tasks.map((task) => {
            const { x = 0, y = 0 } = centres.get(task.id) ?? {};
            const place = { left: x - NODE.width / 2, top: y - NODE.height / 2, ...NODE };
            const waitedFor = task.after.flatMap((id) => byId.get(id) ?? []).map(titleOf);
            return (
              <a
                key={task.id}
                ref={task === start ? startNode : undefined}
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
    </>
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
