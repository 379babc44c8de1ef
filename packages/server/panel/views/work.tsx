import { shortId, type Task } from '@ringi/core';
import { Columns3 } from 'lucide';
import type { JSX } from 'preact';
import { Page } from '../shell/page.tsx';
import { useLinks, useQuery, useRoom } from '../state/room.ts';
import { numberIn } from '../state/route.ts';
import { counted, number } from '../text/format.ts';
import { Agent, Badge, Empty, Loaded, Time } from '../ui/basics.tsx';
import { titleOf, toneOfState } from '../ui/work.tsx';
import { WorkGraph } from './graph.tsx';

function TaskCard({ task }: { task: Task }): JSX.Element {
  const { id, assignees, blockedBy, ready, failures, final, patch } = task;
  return (
    <a class="card task" href={useLinks().thread(id)} aria-current={useRoom().options.thread === id} data-step>
      <span class="task-title">{titleOf(task)}</span>
      <span class="row small">
        {assignees.slice(0, 3).map((agent) => (
          <Agent id={agent} />
        ))}
        {ready && <Badge tone="good">ready</Badge>}
        {!final && blockedBy.length > 0 && <Badge tone="warn">waits for {blockedBy.length}</Badge>}
        {failures > 0 && <Badge tone="bad">{counted(failures, 'failure')}</Badge>}
        {patch && <Badge>patch</Badge>}
      </span>
      <span class="row faint small">
        <span class="mono">{shortId(id)}</span>
        <span class="end">
          <Time at={task.changed} />
        </span>
      </span>
    </a>
  );
}

function Columns(): JSX.Element {
  const { options, overview } = useRoom();
  const { here } = useLinks();
  return (
    <Loaded answer={useQuery('panel/work', { limit: numberIn(options.limit) })}>
      {({ columns, atMost }) =>
        columns.every(({ count }) => count === 0) ? (
          <Empty
            icon={Columns3}
            title="No work yet"
            hint="Tick **Task** when you send a message, or run `ringi send --task`."
          />
        ) : (
          <div class="columns">
            {columns.map(({ state, count, tasks }) => (
              <section key={state} class={count > 0 ? 'column' : 'column vacant'} aria-label={state}>
                <h2>
                  <span class={`dot ${toneOfState(overview.profile, state)}-text`} /> {state}{' '}
                  <span class="faint">{number(count)}</span>
                </h2>
                <div class="column-tasks">
                  {tasks.map((task) => (
                    <TaskCard key={task.id} task={task} />
                  ))}
                  {count > tasks.length && !atMost && (
                    <a class="button quiet" href={here({ limit: tasks.length * 4 })}>
                      Show more
                    </a>
                  )}
                  {count > tasks.length && atMost && <p class="loading">Search the messages for older ones.</p>}
                </div>
              </section>
            ))}
          </div>
        )
      }
    </Loaded>
  );
}

export function WorkView(): JSX.Element {
  const asGraph = useRoom().options.as === 'graph';
  const { here } = useLinks();
  const tools = (
    <span class="segments">
      <a href={here({ as: null })} aria-current={!asGraph}>
        Columns
      </a>
      <a href={here({ as: 'graph' })} aria-current={asGraph}>
        Graph
      </a>
    </span>
  );
  return (
    <Page tools={tools} layout="own">
      {asGraph ? <WorkGraph /> : <Columns />}
    </Page>
  );
}
