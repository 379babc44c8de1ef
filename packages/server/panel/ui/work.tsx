import type { Profile, Run, Task } from '@ringi/core';
import type { JSX } from 'preact';
import { useLinks, useRoom } from '../state/room.ts';
import { Badge, type Tone } from './basics.tsx';

/** From the part that a state plays in the room's own profile, whatever it is called. */
export function toneOfState({ initial, terminal, done, waiting }: Profile, state: string): Tone {
  if (done.includes(state)) return 'good';
  if (terminal.includes(state)) return 'bad';
  return state === waiting ? 'warn' : state === initial ? 'plain' : 'info';
}

export function State({ state }: { state: string }): JSX.Element {
  return <Badge tone={toneOfState(useRoom().overview.profile, state)}>{state}</Badge>;
}

export const titleOf = ({ subject }: Pick<Task, 'subject'>): string => subject || '(no subject)';

export function TaskLink({ task }: { task: Task }): JSX.Element {
  return <a href={useLinks().thread(task.id)}>{titleOf(task)}</a>;
}

const OUTCOMES: Record<Run['outcome'], Tone> = {
  running: 'info',
  ok: 'good',
  failed: 'bad',
  timeout: 'bad',
  lost: 'warn',
  stopped: 'plain',
};

export function Outcome({ run: { outcome, exitCode } }: { run: Run }): JSX.Element {
  return (
    <Badge tone={OUTCOMES[outcome]}>{outcome === 'failed' && exitCode ? `failed, exit ${exitCode}` : outcome}</Badge>
  );
}
