import { message, PROFILE, START, VectorLog } from './vector-log.ts';

const MINUTE = 60_000;

function roomOfThree(description, genesis) {
  const log = new VectorLog(description, { kind: 'room', profile: PROFILE, ...genesis });
  for (const agent of ['ana', 'ben']) log.admit(agent);
  return [log.add.bind(log), log];
}

export function work() {
  const [add, log] = roomOfThree('Tasks, claims and dependencies.');
  const task = add('A task for ana.', 'counted', 'operator', message({ to: ['ana'], opens: true }));
  add('A state without a task.', 'refused not-a-task', 'ana', message({ state: 'done' }));
  add('An unknown state.', 'refused unknown-state', 'ana', message({ re: task, state: 'merged' }));
  add('Not the assignee.', 'refused not-allowed', 'ben', message({ re: task, state: 'done' }));
  add(
    'A missing rule allows nobody.',
    'refused not-allowed',
    'operator',
    message({ re: task, roles: { ben: 'lead' } }),
  );
  add('It is not on offer.', 'refused not-claimable', 'ben', { type: 'claim', task });
  const next = add(
    'A task that waits.',
    'counted',
    'operator',
    message({ opens: true, claimable: true, after: [task] }),
  );
  const claim = { type: 'claim', task: next };
  add('Too early.', 'refused blocked', 'ben', claim);
  add('Open work is not retried.', 'refused task-open', 'operator', message({ opens: true, retries: task }));
  add('The first task is dropped.', 'counted', 'operator', message({ re: task, state: 'dropped' }));
  add('A final state is final.', 'refused task-final', 'ana', message({ re: task, state: 'done' }));
  const retry = add('Its retry.', 'counted', 'operator', message({ to: ['ana'], opens: true, retries: task }));
  add('Taken and done.', 'counted', 'ana', [{ type: 'take', task: retry }, message({ re: retry, state: 'done' })]);
  const timed = add('A timed claim.', 'counted', 'ben', { ...claim, until: START + MINUTE });
  add('It has one holder.', 'refused claimed', 'ana', claim);
  add('A timed claim ends by a report.', 'refused run-completes', 'ben', message({ re: next, state: 'done' }));
  log.time += MINUTE;
  add('It has lapsed.', 'counted', 'ana', claim);
  add('A late report.', 'refused claim-lost', 'ben', message({ re: next, state: 'done', claim: timed }));
  add('A release.', 'counted', 'ana', message({ re: next, release: 'free' }));
  add('Nobody holds it.', 'refused not-claimed', 'operator', message({ re: next, release: 'free' }));
  return log;
}

export function decisions() {
  const [add, log] = roomOfThree('Proposals, grants and runs.', { authority: { decide: { ben: { runs: 3 } } } });
  const propose = (fields) => ({ type: 'proposal', subject: 'spend', decider: 'ben', ...fields });
  const decide = (proposal, verdict) => ({ type: 'decision', subject: '', proposal, verdict });
  add("One's own proposal.", 'refused own-proposal', 'ben', propose());
  add('A budget without a total.', 'refused bad-budget', 'ana', propose({ budget: { concurrency: 1 } }));
  const large = add('A proposal.', 'counted', 'ana', propose({ reviewers: ['operator'], budget: { runs: 4 } }));
  const stamp = { type: 'stamp', subject: '', proposal: large, verdict: 'object' };
  add('A stamp.', 'counted', 'operator', stamp);
  add('Not a reviewer.', 'refused not-a-reviewer', 'ben', stamp);
  add('Not even the root decides for another.', 'refused not-the-decider', 'operator', decide(large, 'approved'));
  add('Beyond the authority table.', 'refused beyond-authority', 'ben', decide(large, 'approved'));
  const small = add(
    'A revision.',
    'counted',
    'ana',
    propose({ supersedes: large, budget: { runs: 2, concurrency: 1 } }),
  );
  add('The old revision.', 'refused superseded', 'ben', decide(large, 'rejected'));
  const grant = add('The approval is the grant.', 'counted', 'ben', decide(small, 'approved'));
  add('A decision is final.', 'refused already-decided', 'ben', decide(small, 'rejected'));
  const reserve = { type: 'run', host: 'exec', grant, seconds: 60 };
  const run = add('A run.', 'counted', 'ana', reserve);
  add('One at a time.', 'refused grant-busy', 'ben', reserve);
  const settle = { type: 'settle', run, outcome: 'ok', millis: 1000 };
  add("Another seat's run.", 'refused not-the-runner', 'ben', settle);
  log.time += MINUTE;
  add('Past its deadline a run frees its place.', 'counted', 'ben', reserve);
  add('It can still be settled.', 'counted', 'ana', settle);
  add('Once.', 'refused already-settled', 'ana', settle);
  add('No runs are left.', 'refused grant-spent', 'ana', reserve);
  add('A revocation.', 'counted', 'operator', decide(small, 'revoked'));
  add('After it.', 'refused grant-revoked', 'ana', reserve);
  const ungranted = { type: 'run', host: 'exec', dailyRuns: 1 };
  add('A run without a grant.', 'counted', 'ana', ungranted);
  add('One more that day.', 'refused daily-cap', 'ana', ungranted);
  const tokens = add("The root's grant.", 'counted', 'operator', {
    type: 'grant',
    subject: '',
    budget: { tokens: 20 },
  });
  add('A halt.', 'counted', 'operator', { type: 'halt' });
  add('Under it.', 'refused halted', 'ana', { ...reserve, grant: tokens });
  add('An empty authority table.', 'counted', 'operator', { type: 'contract', authority: { decide: {} } });
  const last = add('A proposal without a budget.', 'counted', 'ana', propose());
  add('The table as it now stands.', 'refused no-authority', 'ben', decide(last, 'approved'));
  return log;
}

export function board() {
  const log = new VectorLog('The board and file reservations.');
  const add = log.add.bind(log);
  const schema = { type: 'board-schema', schema: { properties: { count: { type: 'integer' } } } };
  add('A schema, in slot 1.', 'counted', 'operator', schema);
  log.admit('ana');
  add('A later schema.', 'refused schema-fixed', 'operator', schema);
  const change = (fields) => ({ type: 'board', changes: [{ name: 'count', ...fields }] });
  add('A first write.', 'counted', 'ana', change({ value: 1, ifVersion: 0 }));
  add('A stale version.', 'refused version-conflict', 'operator', change({ value: 2, ifVersion: 0 }));
  add('Against the schema.', 'refused schema-violation', 'ana', change({ value: 'two' }));
  add('A deletion.', 'counted', 'ana', change({ ifVersion: 1 }));
  add('Versions outlive a deletion.', 'counted', 'ana', change({ value: 3, ifVersion: 2 }));
  add('A key that ends in a space.', 'refused bad-board-key', 'ana', change({ name: 'count ', value: 1 }));
  const lease = (path, repo = 'app') => ({ type: 'lease', places: [{ repo, path }], seconds: 60 });
  add('A reservation.', 'counted', 'operator', lease('src/**/*.ts'));
  add('An overlap, in another letter case.', 'refused reserved', 'ana', lease('SRC/a/b.ts'));
  add('Another repository.', 'counted', 'ana', lease('src/a/b.ts', 'site'));
  add('Outside the repository.', 'refused bad-reservation', 'ana', lease('../x'));
  add("Ending another's.", 'refused operator-only', 'ana', { type: 'unlease', holder: 'operator', places: [] });
  log.time += MINUTE;
  add('The first has expired.', 'counted', 'ana', lease('src/a/b.ts'));
  return log;
}
