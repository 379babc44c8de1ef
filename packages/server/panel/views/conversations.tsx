import { OPERATOR } from '@ringi/core';
import type { Conversation } from '@ringi/runner/conversations';
import { Speech } from 'lucide';
import type { ComponentChildren, JSX } from 'preact';
import { LensCard } from '../lens/lens.tsx';
import { Composer } from '../messages/composer.tsx';
import { Page } from '../shell/page.tsx';
import { usePolled } from '../state/fetching.ts';
import { useQuery, useRoom } from '../state/room.ts';
import { hrefOf } from '../state/route.ts';
import { Markdown } from '../text/markdown.tsx';
import { Agent, Avatar, Badge, Empty, Loaded, Section, Time, type Tone } from '../ui/basics.tsx';
import { Meters } from './grants.tsx';

/** They happen in other rooms, whose events this page does not get. */
const LIST_POLL_MS = 5000;

const TONES: Record<Conversation['state'], Tone> = { open: 'info', halted: 'warn', ended: 'good' };

function Said({
  by,
  marks,
  children,
}: {
  by: string;
  marks: ComponentChildren;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <div class="message">
      <Avatar id={by} />
      <div class="message-main">
        <div class="row message-head">
          <strong>{by}</strong> {marks}
        </div>
        {children}
      </div>
    </div>
  );
}

function Transcript({
  conversation: { transcript, interjections, speaking },
}: {
  conversation: Conversation;
}): JSX.Element {
  const turns = transcript.map(({ id, number, speaker, role, outcome, text, note, time }) => ({
    order: number,
    said: (
      <Said
        key={id}
        by={speaker}
        marks={
          <>
            {role !== 'speak' && <Badge>{role}</Badge>}
            {outcome !== 'ok' && <Badge tone="bad">{outcome}</Badge>}
            <span class="end faint small">
              turn {number} · <Time at={time} />
            </span>
          </>
        }
      >
        <Markdown text={text} />
        {note && <p class="faint small">{note}</p>}
      </Said>
    ),
  }));
  const asides = interjections.map(({ id, after, to, text }) => ({
    order: after + 0.5,
    said: (
      <Said key={id} by={OPERATOR} marks={<span class="faint small">to {to.join(', ')}</span>}>
        <Markdown text={text} />
      </Said>
    ),
  }));
  return (
    <div class="card transcript">
      {[...turns, ...asides].sort((a, b) => a.order - b.order).map(({ said }) => said)}
      {speaking.map((speaker) => (
        <Said key={speaker} by={speaker} marks={null}>
          <p class="faint">is speaking…</p>
        </Said>
      ))}
      {turns.length + speaking.length === 0 && <p class="faint">Nobody has spoken yet.</p>}
    </div>
  );
}

function Conclusion({ conclusion }: { conclusion: NonNullable<Conversation['conclusion']> }): JSX.Element {
  const { by, text, dissent, dissentRecorded, criteria } = conclusion;
  return (
    <Section title="Conclusion" aside={<Agent id={by} />}>
      <div class="card edge-good">
        <Markdown text={text} />
        {criteria.length > 0 && <h3>Acceptance criteria</h3>}
        {criteria.map(({ text: criterion, met, note }) => (
          <p>
            <Badge tone={met ? 'good' : met === null ? 'plain' : 'bad'}>
              {met ? 'met' : met === null ? 'not judged' : 'not met'}
            </Badge>{' '}
            {criterion} <span class="faint">{note}</span>
          </p>
        ))}
        <h3>Dissent</h3>
        {dissent.map(({ by: who, point }) => (
          <p>
            <strong>{who}:</strong> {point}
          </p>
        ))}
        {dissent.length === 0 && (
          <p class="faint">{dissentRecorded ? 'None.' : 'Its author did not say whether there was any.'}</p>
        )}
      </div>
    </Section>
  );
}

function Exhibits(): JSX.Element {
  return (
    <Section title="Exhibits">
      <Loaded answer={useQuery('lens/list')}>
        {({ lenses }) => lenses.map((lens) => <LensCard key={lens.id} lens={lens} />)}
      </Loaded>
    </Section>
  );
}

function ThisConversation({ conversation }: { conversation: Conversation }): JSX.Element {
  const { subject, question, strategy, speakers, moderator, state, reason, budget, used, conclusion, exhibits } =
    conversation;
  return (
    <>
      <article class="card">
        <header class="row">
          <h2 class="title grow">{subject}</h2>
          <Badge>{strategy}</Badge>
          <Badge tone={TONES[state]}>{state}</Badge>
        </header>
        {question && <Markdown text={question} />}
        <p class="row">
          {speakers.map(({ name }) => (
            <Agent id={name} />
          ))}
          {moderator && <span class="faint">moderated by {moderator.name}</span>}
        </p>
        <Meters budget={budget} used={used} />
        {reason && <p class="faint small">{`${state === 'halted' ? 'Halted' : 'Closed'}: ${reason}`}</p>}
      </article>
      {conclusion && <Conclusion conclusion={conclusion} />}
      {exhibits.length > 0 && <Exhibits />}
      <Section title="Transcript">
        <Transcript conversation={conversation} />
        {state !== 'ended' && <Composer thread="" prompt="Interject. Write to one speaker to give it the next turn." />}
      </Section>
    </>
  );
}

function Current(): JSX.Element {
  return (
    <Loaded answer={useQuery('convene/show')}>
      {({ conversation }) => <ThisConversation conversation={conversation} />}
    </Loaded>
  );
}

function Listed(): JSX.Element {
  const { place } = useRoom();
  const { hub } = place;
  return (
    <Loaded answer={usePolled(place, 'convene/list', LIST_POLL_MS)}>
      {({ conversations }) =>
        conversations.length === 0 ? (
          <Empty
            icon={Speech}
            title="No conversations"
            hint="`ringi convene` lets several agents debate, review or plan under one budget."
          />
        ) : (
          conversations
            .toSorted((a, b) => b.started.localeCompare(a.started))
            .map(({ room, subject, strategy, state, speakers, turns, started }) => (
              <a key={room} class="card task" href={hrefOf({ hub, room }, 'conversations')} data-step>
                <span class="row">
                  <span class="task-title grow">{subject}</span>
                  <Badge tone={TONES[state]}>{state}</Badge>
                </span>
                <span class="row small">
                  {speakers.map(({ name }) => (
                    <Agent id={name} />
                  ))}
                  <span class="end faint">
                    {strategy} · {turns.used} of {turns.total} turns · <Time at={started} />
                  </span>
                </span>
              </a>
            ))
        )
      }
    </Loaded>
  );
}

/** A conversation has a room of its own. In any other room, this lists the hub's conversations. */
export function ConversationsView(): JSX.Element {
  const { overview, options, place } = useRoom();
  const showsOne = overview.isConversation && !options.all;
  const all = (
    <a class="button quiet" href={hrefOf(place, 'conversations', { all: 1 })}>
      List all
    </a>
  );
  return (
    <Page layout="narrow" tools={showsOne && all}>
      {showsOne ? <Current /> : <Listed />}
    </Page>
  );
}
