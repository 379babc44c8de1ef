import { describeAlarm, type Verification } from '@ringi/core';
import { ShieldAlert, ShieldCheck } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Page } from '../shell/page.tsx';
import { useAction, useQuery, useRoom } from '../state/room.ts';
import { counted, number } from '../text/format.ts';
import { Agent, Badge, Failed, Icon, Loaded, Notice, Section, Table, Time } from '../ui/basics.tsx';

function Verdict({ verification: { ok, entries, alarms } }: { verification: Verification }): JSX.Element {
  if (ok)
    return (
      <Notice
        tone="good"
        title="Verified."
        hint={`The store holds the same ${counted(entries, 'entry', 'entries')}, and no hash, signature or attachment is amiss.`}
      />
    );
  return (
    <>
      {alarms.map(describeAlarm).map(({ message, hint }) => (
        <Notice tone="bad" title={`Verification failed: ${message}.`} hint={hint} />
      ))}
    </>
  );
}

export function AlarmsView(): JSX.Element {
  const { alarms = [], sealed, profile } = useRoom().overview;
  const { run, busy, failure } = useAction();
  const [verification, setVerification] = useState<Verification>();
  const sound = alarms.length === 0 && verification?.ok !== false;
  return (
    <Page layout="narrow">
      <Loaded answer={useQuery('panel/audit')}>
        {({ head, excluded, excludedCount, events }) => (
          <>
            <article class="card">
              <header class="row">
                <h2 class={`title row ${sound ? 'good' : 'bad'}-text`}>
                  <Icon of={sound ? ShieldCheck : ShieldAlert} />
                  {sound ? 'No alarms' : 'This log is not sound'}
                </h2>
                <button
                  type="button"
                  class="button end"
                  disabled={busy}
                  onClick={async () => setVerification(await run('verify', {}))}
                >
                  {busy ? 'Verifying…' : 'Verify the whole log'}
                </button>
              </header>
              <dl class="pairs">
                <dt>Slot</dt>
                <dd>{number(head.slot)}</dd>
                <dt>Hash</dt>
                <dd class="mono">{head.hash}</dd>
                <dt>Room</dt>
                <dd>{`${sealed ? 'Sealed' : 'Plain'}, with the profile ${profile.name}`}</dd>
              </dl>
              <p class="faint small">
                Compare the hash with <code>ringi head</code> on another machine, to see that the store shows both the
                same history.
              </p>
              <Failed failure={failure} />
              {verification && <Verdict verification={verification} />}
            </article>
            {excludedCount > 0 && (
              <Section
                title="Slots that do not count"
                aside={<span class="faint small">{number(excludedCount)} in all</span>}
              >
                <Table
                  label="Slots that do not count"
                  columns={['Slot', 'Verdict', 'Reason']}
                  rows={excluded.map(({ slot, verdict, reason }) => [
                    slot,
                    <Badge tone="warn">{verdict}</Badge>,
                    reason,
                  ])}
                />
              </Section>
            )}
            <Section title="Latest records besides messages">
              <Table
                label="Latest records"
                columns={['Slot', 'Time', 'By', 'Record']}
                rows={events.map(({ slot, time, from, type, refused }) => [
                  slot,
                  <Time at={time} />,
                  <Agent id={from} />,
                  refused ? <span class="bad-text">{`${type}, refused: ${refused.reason}`}</span> : type,
                ])}
              />
            </Section>
          </>
        )}
      </Loaded>
    </Page>
  );
}
