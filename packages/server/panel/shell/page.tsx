import { describeAlarm } from '@ringi/core';
import type { ComponentChildren, JSX } from 'preact';
import { type Confirmation, useRoom } from '../state/room.ts';
import { Notice } from '../ui/basics.tsx';
import { viewNamed } from './navigation.ts';

export const halting = (room: string): Confirmation => ({
  ...{ title: 'Halt this room?', subject: room, button: 'Halt', tone: 'danger', note: 'Reason', operation: 'halt' },
  consequence: 'Every run in it is ended, and none starts until you lift the halt.',
  input: (note) => ({ reason: note || undefined }),
  done: 'Halted.',
});

export const lifting = (room: string): Confirmation => ({
  ...{ title: 'Lift the halt?', subject: room, button: 'Lift', tone: 'primary', operation: 'halt' },
  consequence: 'Runs that are waiting start again, and are paid for.',
  input: () => ({ lift: true }),
  done: 'The halt is lifted.',
});

/** What holds for the whole room, and so stands above every view. */
function Banners(): JSX.Element {
  const { overview, failure } = useRoom();
  const { alarms = [], stale, halt, archived, canAct } = overview;
  return (
    <div class="banners">
      {failure && (
        <Notice tone="bad" title={failure.message} hint={`${failure.hint ?? ''} This page is no longer live.`} />
      )}
      {alarms.map(describeAlarm).map(({ message, hint }) => (
        <Notice tone="bad" title={`ALARM: ${message}.`} hint={hint} />
      ))}
      {stale && <Notice tone="warn" title="The store cannot be reached." hint="This is what this machine last knew." />}
      {halt && <Notice tone="warn" title="This room is halted, so no run starts." hint={halt.reason} />}
      {archived && <Notice tone="info" title="This room is archived." hint="It takes no new entries." />}
      {!canAct && (
        <Notice tone="info" title="You can only read here." hint="This machine does not hold the hub's root key." />
      )}
    </div>
  );
}

interface Props {
  tools?: ComponentChildren;
  /** With `own`, the view does its own scrolling. */
  layout?: 'wide' | 'narrow' | 'own';
  children: ComponentChildren;
}

export function Page({ tools, layout = 'wide', children }: Props): JSX.Element {
  return (
    <>
      <header class="bar">
        <h1>{viewNamed(useRoom().view)?.title}</h1>
        <span class="row end">{tools}</span>
      </header>
      <Banners />
      {layout === 'own' ? (
        children
      ) : (
        <div class="scroller">
          <div class={`stack ${layout}`}>{children}</div>
        </div>
      )}
    </>
  );
}
