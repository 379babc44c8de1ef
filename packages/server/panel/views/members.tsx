import { type Member, neutralise, OPERATOR } from '@ringi/core';
import type { JSX } from 'preact';
import type { MemberFacts } from '../../src/panel/facts.ts';
import { Page } from '../shell/page.tsx';
import { useQuery } from '../state/room.ts';
import { number } from '../text/format.ts';
import { Agent, Avatar, Badge, Loaded, Section, Table, Time, type Tone } from '../ui/basics.tsx';
import { Outcome, TaskLink } from '../ui/work.tsx';

const TONES: Record<Member['state'], Tone> = { busy: 'info', idle: 'good', stopped: 'warn', gone: 'plain' };
const LISTENERS = {
  chat: 'A chat reads its mail',
  watcher: 'A watcher reads its mail',
  nobody: 'Nobody reads its mail',
};

function MemberCard({ member }: { member: MemberFacts }): JSX.Element {
  const { id, state, standing, listener, about, scope, status, claimed, run, unread, key } = member;
  const facts = {
    Scope: scope,
    Status: status?.text,
    Claims:
      claimed.length > 0 &&
      claimed.map((task) => (
        <p>
          <TaskLink task={task} />
        </p>
      )),
    'Last run': run && (
      <span class="row">
        <Outcome run={run} /> {run.host} · <Time at={run.started} />
      </span>
    ),
    Unread: unread > 0 && number(unread),
    Key: (
      <span class="mono faint" title={key}>
        …{key.slice(-20)}
      </span>
    ),
  };
  return (
    <article class="card member">
      <header class="row">
        <Avatar id={id} />
        <div class="grow">
          <h2>{id}</h2>
          <p class="faint small">
            {id === OPERATOR ? "Holds the hub's root key" : listener && state !== 'gone' && LISTENERS[listener]}
          </p>
        </div>
        {id !== OPERATOR && <Badge tone={TONES[state]}>{state === 'gone' ? standing : state}</Badge>}
      </header>
      {about && <p>{about}</p>}
      <dl class="pairs">
        {Object.entries(facts).map(
          ([name, value]) =>
            value && (
              <>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </>
            ),
        )}
      </dl>
    </article>
  );
}

export function MembersView(): JSX.Element {
  return (
    <Page>
      <Loaded answer={useQuery('panel/members')}>
        {({ members, reservations }) => (
          <>
            <div class="cards">
              {members
                .toSorted((a, b) => Number(a.state === 'gone') - Number(b.state === 'gone'))
                .map((member) => (
                  <MemberCard key={member.id} member={member} />
                ))}
            </div>
            {reservations.length > 0 && (
              <Section title="Reserved files">
                <Table
                  label="Reserved files"
                  columns={['Path', 'Holder', 'Kind', 'Until', 'Why']}
                  rows={reservations.map(({ path, holder, shared, until, reason }) => [
                    <code>{neutralise(path)}</code>,
                    <Agent id={holder} />,
                    shared ? 'shared' : 'exclusive',
                    <Time at={until} />,
                    reason,
                  ])}
                />
              </Section>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}
