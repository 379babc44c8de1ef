import { type Budget, shortId, type Usage } from '@ringi/core';
import { Coins } from 'lucide';
import type { JSX } from 'preact';
import type { Spend, SpendPoint } from '../../src/panel/spend.ts';
import { granting } from '../messages/granting.tsx';
import { ProposalFacts, revoking } from '../messages/proposal.tsx';
import { Page } from '../shell/page.tsx';
import { useLinks, useQuery, useRoom } from '../state/room.ts';
import { numberIn } from '../state/route.ts';
import { Code } from '../text/code.tsx';
import { compact, duration, limitsOf, moment, number, usd } from '../text/format.ts';
import { Agent, Badge, Empty, Figures, Loaded, Section, Table, Time } from '../ui/basics.tsx';
import { Chart } from '../ui/chart.tsx';
import { Pager } from '../ui/controls.tsx';
import { Outcome } from '../ui/work.tsx';

const METERS = [
  { key: 'usd', name: 'Dollars', say: usd, tick: (amount: number) => `$${compact(amount)}` },
  { key: 'tokens', name: 'Tokens', say: compact, tick: compact },
  { key: 'runs', name: 'Runs', say: number, tick: compact },
] as const;

/** In dollars where any were spent, else in tokens, else in runs. */
function SpendChart({
  history,
  budget,
  height,
}: {
  history: SpendPoint[];
  budget?: Budget;
  height: number;
}): JSX.Element | null {
  const meter = METERS.find(({ key }) => history.at(-1)?.[key]);
  if (!meter || history.length < 2) return null;
  // Machines' clocks differ, and the log's order is the true one.
  let latest = 0;
  const places = history.map(({ time }) => {
    latest = Math.max(latest, Date.parse(time));
    return latest;
  });
  return (
    <Chart
      {...{ height, places, say: meter.say, tick: meter.tick }}
      title={`${meter.name} over time`}
      kind="step"
      labels={places.map(moment)}
      series={[{ name: `${meter.name} so far`, values: history.map((point) => point[meter.key]) }]}
      limit={budget?.[meter.key]}
    />
  );
}

export function Meters({ budget, used }: { budget: Budget; used: Usage }): JSX.Element {
  return (
    <div class="meters">
      {METERS.map(({ key, name, say }) => {
        const limit = budget[key];
        if (limit === undefined && used[key] === 0) return null;
        return (
          <div class="meter">
            <span class="faint small">{name}</span>
            <span>
              <strong>{say(used[key])}</strong>{' '}
              <span class="faint small">{limit === undefined ? 'no limit' : `of ${say(limit)}`}</span>
            </span>
            {limit !== undefined && (
              <progress
                class={used[key] >= limit * 0.9 ? 'nearly' : ''}
                aria-label={name}
                value={used[key]}
                max={limit}
              />
            )}
          </div>
        );
      })}
    </div>
  );
}

function GrantCard({ grant }: { grant: Spend['grants'][number] }): JSX.Element {
  const { id, subject, decider, budget, used, open, revoked, spent, history } = grant;
  const { confirm, writable } = useRoom();
  const perRun = limitsOf({ ...budget, usd: undefined, tokens: undefined, runs: undefined });
  return (
    <article class="card grant">
      <header class="row">
        <h3>
          <a href={useLinks().thread(id)} data-step>
            {subject}
          </a>
        </h3>
        <span class="row end">
          {open > 0 && <Badge tone="info">{open} running</Badge>}
          <Badge tone={revoked ? 'bad' : spent ? 'warn' : 'good'}>
            {revoked ? 'revoked' : spent ? 'spent' : 'live'}
          </Badge>
        </span>
      </header>
      <Meters budget={budget} used={used} />
      <SpendChart history={history} budget={budget} height={130} />
      <footer class="row">
        <span class="faint small grow">
          <span class="mono">{shortId(id)}</span> · {[`by ${decider}`, ...perRun].join(' · ')}
        </span>
        {writable && !revoked && (
          <button type="button" class="button quiet" onClick={() => confirm(revoking(grant))}>
            Revoke
          </button>
        )}
      </footer>
    </article>
  );
}

function Runs({ runs }: Pick<Spend, 'runs'>): JSX.Element {
  const { thread } = useLinks();
  const rows = runs.map((run) => {
    const cause = run.task ?? run.messages[0];
    return [
      <Time at={run.started} />,
      <Agent id={run.seat} />,
      <Outcome run={run} />,
      cause && (
        <a class="mono" href={thread(cause)}>
          {shortId(cause)}
        </a>
      ),
      run.seconds === null ? '–' : duration(run.seconds),
      compact(run.tokens),
      usd(run.usd),
      run.tail && (
        <details key={run.id}>
          <summary class="faint">Output</summary>
          <Code text={run.tail} />
        </details>
      ),
    ];
  });
  return (
    <Table
      label="Latest runs"
      columns={['Started', 'Seat', 'Outcome', 'For', 'Time', 'Tokens', 'Charged', 'Output']}
      numeric={[4, 5, 6]}
      rows={rows}
    />
  );
}

export function GrantsView(): JSX.Element {
  const { thread } = useLinks();
  const { confirm, writable } = useRoom();
  const create = (
    <button type="button" class="button" onClick={() => confirm(granting())}>
      Grant a budget
    </button>
  );
  return (
    <Page tools={writable && create}>
      <Loaded answer={useQuery('panel/spend', { page: numberIn(useRoom().options.page) })}>
        {({ used, history, grants, morePages, proposals, runs }) => (
          <>
            <Figures
              items={[
                { label: 'Spent', value: usd(used.usd) },
                { label: 'Tokens', value: compact(used.tokens) },
                { label: 'Runs', value: used.runs },
                { label: 'Run time', value: duration(used.seconds) },
              ]}
            />
            {history.length > 1 && (
              <Section
                title="Spend over time"
                aside={<span class="faint small">A run counts at its reservation until it is settled.</span>}
              >
                <div class="card">
                  <SpendChart history={history} height={200} />
                </div>
              </Section>
            )}
            {grants.length === 0 && (
              <Empty
                icon={Coins}
                title="No grants"
                hint="An approved proposal with a budget is a grant. You can also grant one yourself."
              />
            )}
            {grants.length > 0 && (
              <Section title="Grants">
                <div class="cards">
                  {grants.map((grant) => (
                    <GrantCard key={grant.id} grant={grant} />
                  ))}
                </div>
              </Section>
            )}
            <Pager more={morePages} />
            {proposals.length > 0 && (
              <Section title="Undecided proposals">
                {proposals.map((proposal) => (
                  <article key={proposal.id} class="card flush">
                    <h3>
                      <a href={thread(proposal.id)}>{proposal.subject}</a>
                    </h3>
                    <ProposalFacts proposal={proposal} shownWith={proposal.id} />
                  </article>
                ))}
              </Section>
            )}
            {runs.length > 0 && (
              <Section title="Latest runs">
                <Runs runs={runs} />
              </Section>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}
