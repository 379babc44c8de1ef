import { CircleCheck } from 'lucide';
import type { JSX } from 'preact';
import type { Needs } from '../../src/panel/needs.ts';
import { granting } from '../messages/granting.tsx';
import { MessageView } from '../messages/message.tsx';
import { ProposalFacts } from '../messages/proposal.tsx';
import { Page } from '../shell/page.tsx';
import { useAction, useLinks, useQuery, useRoom } from '../state/room.ts';
import { counted, number, usd } from '../text/format.ts';
import { Empty, Failed, Figures, Loaded, Notice, Section } from '../ui/basics.tsx';
import { State, TaskLink } from '../ui/work.tsx';

function Tasks({ title, items }: { title: string; items: Needs['tasks'] }): JSX.Element | null {
  const { thread } = useLinks();
  const { writable, confirm } = useRoom();
  if (items.length === 0) return null;
  return (
    <Section title={title}>
      {items.map(({ task, message, fundable }) => (
        <article key={task.id} class="card">
          <MessageView message={message} />
          <p class="row indented">
            {message.id === task.id ? (
              <State state={task.state} />
            ) : (
              <span class="faint small">
                On <TaskLink task={task} />
              </span>
            )}
            <span class="row end">
              <a class="button" href={thread(message.id)}>
                {writable ? 'Answer' : 'Open'}
              </a>
              {writable && fundable && (
                <button type="button" class="button" onClick={() => confirm(granting(task))}>
                  Grant a budget
                </button>
              )}
            </span>
          </p>
        </article>
      ))}
    </Section>
  );
}

function Mail({ needs: { mail, mailThrough, moreMail } }: { needs: Needs }): JSX.Element | null {
  const { run, busy, failure } = useAction();
  if (mail.length + moreMail === 0) return null;
  const markRead = (
    <button
      type="button"
      class="button quiet"
      disabled={busy}
      onClick={() => run('panel/seen', { message: mailThrough })}
    >
      Mark as read
    </button>
  );
  return (
    <Section title="Unread mail" aside={markRead}>
      <Failed failure={failure} />
      {mail.map(({ message, task }) => (
        <article key={message.id} class="card">
          <MessageView message={message} />
          {task && task.id !== message.id && (
            <p class="indented">
              <span class="faint small">
                On <TaskLink task={task} />
              </span>
            </p>
          )}
        </article>
      ))}
      {moreMail > 0 && (
        <p class="loading">{counted(moreMail, 'newer message')} will follow once these are marked as read.</p>
      )}
    </Section>
  );
}

export function NeedsView(): JSX.Element {
  const { needs: count, openTasks, members, used } = useRoom().overview;
  const busy = members.filter(({ state }) => state === 'busy').length;
  return (
    <Page layout="narrow">
      <Figures
        items={[
          { label: 'Open tasks', value: openTasks },
          { label: 'Busy', value: busy, unit: `of ${number(members.length - 1)}` },
          { label: 'Runs', value: used.runs },
          { label: 'Spent', value: usd(used.usd) },
        ]}
      />
      <Loaded answer={useQuery('panel/needs')}>
        {(needs) => (
          <>
            {count === 0 && (
              <Empty
                icon={CircleCheck}
                title="Nothing needs you"
                hint="Proposals, questions and mail for you appear here as they come."
              />
            )}
            {needs.outbox.map(({ subject, refused }) => (
              <Notice
                tone={refused ? 'bad' : 'warn'}
                title={`Your message “${subject}” ${refused ? 'was refused.' : 'waits for the store.'}`}
                hint={`${refused ?? ''} See \`ringi outbox\`.`}
              />
            ))}
            {needs.proposals.length > 0 && (
              <Section title="Proposals">
                {needs.proposals.map(({ proposal, message }) => (
                  <article key={proposal.id} class="card">
                    <MessageView message={message} />
                    <ProposalFacts proposal={proposal} shownWith={message.id} />
                  </article>
                ))}
                {needs.moreProposals > 0 && (
                  <p class="loading">{counted(needs.moreProposals, 'newer proposal')} will follow.</p>
                )}
              </Section>
            )}
            <Tasks title="Waiting for input or budget" items={needs.tasks.filter(({ waiting }) => waiting)} />
            <Tasks title="Your work" items={needs.tasks.filter(({ waiting }) => !waiting)} />
            <Mail needs={needs} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
