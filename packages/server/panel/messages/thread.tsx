import { OPERATOR, shortId } from '@ringi/core';
import { X } from 'lucide';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Thread } from '../../src/panel/threads.ts';
import { useLinks, useQuery, useRoom } from '../state/room.ts';
import { numberIn } from '../state/route.ts';
import { duration, usd } from '../text/format.ts';
import { Agent, Icon, Loaded, Time } from '../ui/basics.tsx';
import { Outcome, State, TaskLink } from '../ui/work.tsx';
import { Composer } from './composer.tsx';
import { MessageView } from './message.tsx';
import { ProposalFacts } from './proposal.tsx';

/** Within this many pixels of its end, the thread keeps to its end as replies come. */
const NEAR_END = 60;
/** Later than any position. */
const PAST_THE_END = 10 ** 12;

function TaskFacts({ task }: { task: NonNullable<Thread['task']> }): JSX.Element {
  const { state, assignees, roles, waitsFor, runs, claim, grant } = task;
  const fact = (name: string, items: JSX.Element[]): JSX.Element | false =>
    items.length > 0 && (
      <>
        <dt>{name}</dt>
        <dd class="row">{items}</dd>
      </>
    );
  return (
    <dl class="facts pairs">
      {fact('State', [<State state={state} />])}
      {fact(
        claim && !claim.lapsed ? 'Claimed by' : 'Assigned',
        assignees.map((id) => <Agent id={id} />),
      )}
      {fact(
        'Roles',
        Object.entries(roles).map(([id, label]) => <span>{`${id}: ${label}`}</span>),
      )}
      {fact('Grant', grant ? [<code>{shortId(grant)}</code>] : [])}
      {fact(
        'After',
        waitsFor.map((other) => (
          <span class="row line">
            <State state={other.state} /> <TaskLink task={other} />
          </span>
        )),
      )}
      {fact(
        'Runs',
        runs.map((run) => (
          <span class="row line">
            <Outcome run={run} />{' '}
            {[run.seat, run.seconds !== null && duration(run.seconds), run.usd > 0 && usd(run.usd)]
              .filter(Boolean)
              .join(' · ')}
            <span class="faint small">
              <Time at={run.started} />
            </span>
          </span>
        )),
      )}
    </dl>
  );
}

/** On the operator's own message, an answer goes to the last word from an assignee or to the operator. */
function addressee({ chosen, replies, task }: Thread): Thread['chosen'] {
  const isCandidate = (reply: Thread['chosen']): boolean =>
    reply.from !== OPERATOR &&
    (reply.to.includes(OPERATOR) || task?.assignees.includes(reply.from) === true) &&
    reply.task === chosen.task &&
    reply.private === chosen.private;
  return (chosen.from === OPERATOR && chosen.re === null && replies.findLast(isCandidate)) || chosen;
}

function Messages({ thread }: { thread: Thread }): JSX.Element {
  const { first, replies, chosen, task, proposal, earlier, later } = thread;
  const { here } = useLinks();
  const scroller = useRef<HTMLDivElement>(null);
  const atEnd = useRef(false);
  // Chosen once, so that a new reply cannot change the recipient of what is being typed.
  const [answering] = useState(() => addressee(thread));
  useLayoutEffect(() => scroller.current?.querySelector('.chosen')?.scrollIntoView({ block: 'nearest' }), [chosen.id]);
  useLayoutEffect(() => {
    if (atEnd.current) scroller.current?.scrollTo(0, scroller.current.scrollHeight);
  }, [replies.at(-1)?.id]);
  return (
    <>
      <div
        ref={scroller}
        class="thread-messages"
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          atEnd.current = scrollHeight - scrollTop - clientHeight < NEAR_END;
        }}
      >
        <MessageView message={first} whole />
        {task && <TaskFacts task={task} />}
        {proposal && <ProposalFacts proposal={proposal} shownWith={first.id} />}
        {earlier !== null && (
          <a class="button" href={here({ threadBefore: earlier, threadAfter: null })}>
            Earlier replies
          </a>
        )}
        {replies.map((reply) => (
          <MessageView key={reply.id} message={reply} whole chosen={reply.id === chosen.id} />
        ))}
        {later !== null && (
          <a class="button" href={here({ threadAfter: later, threadBefore: null })}>
            Later replies
          </a>
        )}
      </div>
      <Composer
        key={first.id}
        thread={first.id}
        answering={answering}
        moves={task?.moves}
        fundable={task?.fundable}
        onSent={() => {
          atEnd.current = true;
          if (later !== null) location.assign(here({ threadBefore: PAST_THE_END, threadAfter: null }));
        }}
      />
    </>
  );
}

/** Opens beside any view, takes the focus, and gives it back. */
export function ThreadPane({ message }: { message: string }): JSX.Element {
  const { threadBefore, threadAfter } = useRoom().options;
  const answer = useQuery('panel/thread', { message, before: numberIn(threadBefore), after: numberIn(threadAfter) });
  const pane = useRef<HTMLElement>(null);
  const opener = useRef<Element | null>(null);
  useLayoutEffect(() => {
    if (!pane.current?.contains(document.activeElement)) opener.current = document.activeElement;
    pane.current?.focus();
  }, [message]);
  // On a narrow screen the opener is hidden until the pane has gone.
  useLayoutEffect(
    () => () => void setTimeout(() => (opener.current as HTMLElement | null)?.focus({ preventScroll: true })),
    [],
  );
  return (
    <aside ref={pane} class="thread" aria-label="Thread" tabIndex={-1}>
      <header class="bar">
        <h2>Thread</h2>
        <code class="faint">{shortId(answer.data?.first.id ?? '')}</code>
        <a class="button quiet square end" href={useLinks().thread(undefined)} aria-label="Close the thread">
          <Icon of={X} />
        </a>
      </header>
      <Loaded answer={answer}>{(thread) => <Messages thread={thread} />}</Loaded>
    </aside>
  );
}
