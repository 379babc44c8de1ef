// An afternoon in a busy room, with something for every view.

const PATCH = `diff --git a/src/retry.ts b/src/retry.ts
--- a/src/retry.ts
+++ b/src/retry.ts
@@ -14,4 +14,5 @@ function charge(order) {
+  const key = order.id;
   for (const wait of BACKOFF) {
-    const r = await post(order, attemptId);
+    const r = await post(order, key);
     if (r.ok) return r;
     await sleep(wait);
`;

const RELEASE = {
  title: 'Release 2.4',
  blocks: [
    { type: 'text', text: 'Ships **Friday**, if the load test holds.' },
    {
      type: 'figures',
      items: [
        { label: 'Open bugs', value: 4, tone: 'warn', note: '9 on Monday' },
        { label: 'Coverage', value: 91.4, unit: '%', tone: 'good' },
        { label: 'Checkout p95', value: 212, unit: 'ms' },
      ],
    },
    {
      ...{ type: 'chart', title: 'Latency', kind: 'line', unit: 'ms', labels: ['Mon', 'Tue', 'Wed', 'Thu', 'Fri'] },
      series: [
        { name: 'p95', values: [340, 310, 325, 240, 212] },
        { name: 'p50', values: [120, 118, null, 96, 91] },
      ],
    },
    {
      ...{ type: 'chart', title: 'Failing tests', labels: ['cart', 'payments', 'tax', 'mail'] },
      series: [{ name: 'failing', values: [2, 7, 0, 1] }],
    },
    {
      ...{ type: 'table', title: 'Suites', columns: ['Suite', 'Tests', 'Passes'] },
      rows: [
        ['cart', 412, true],
        ['payments', 1188, false],
      ],
    },
    {
      type: 'html',
      title: 'Rollout',
      html: '<p>Canary <meter value="0.4" aria-label="Canary"></meter> <b>40%</b></p>',
    },
  ],
};

/** `pass(minutes)` is called between the steps, for a caller that moves the clock. */
export async function tellStory(hub, pass = (_minutes) => {}) {
  const room = await hub.createRoom('checkout');
  const seats = [];
  for (const [name, about] of [
    ['claude', 'Backend and payments'],
    ['codex', 'Tests, CI and migrations'],
    ['gemini', 'Reviews and documentation'],
  ]) {
    const seat = await hub.join('checkout', name);
    await seat.members.setCard({ about });
    await seat.members.setListener('watcher');
    seats.push(seat);
  }
  const [claude, codex, gemini] = seats;
  const budget = { usd: 25, runs: 20, concurrency: 2 };
  const { id: grant } = await room.decisions.createGrant({ subject: 'Release 2.4 backlog', budget });
  const open = async (subject, more) => (await room.send({ subject, task: true, grant, ...more })).id;
  async function work(seat, task, dollars, outcome = 'ok') {
    const run = await seat.runs.reserve({ host: seat.me, task });
    pass(6 + dollars * 9);
    const spend = { tokens: Math.round(dollars * 91_000), microUsd: Math.round(dollars * 1e6) };
    const end = outcome === 'ok' ? {} : { exitCode: 1, tail: 'FAIL payments/refund.test.ts' };
    await seat.runs.settle(run.id, { outcome, millis: Math.round(dollars * 240_000), ...spend, ...end });
  }

  const schema = await open('Add a refunds table', { assign: ['codex'] });
  const flaky = await open('Fix the flaky tax test', { assign: ['codex'] });
  const refunds = await open('Partial refunds API', { assign: ['claude'], after: [schema] });
  const docs = await open('Document the refund flow', { assign: ['gemini'], after: [refunds] });
  const load = await open('Load-test checkout', { claimable: true, after: [schema, flaky] });
  await open('Tag and ship 2.4', { claimable: true, after: [docs, load] });
  await work(codex, schema, 0.84);
  await codex.reply(schema, { subject: 'Migrated, with a rollback', state: 'completed' });
  await work(codex, flaky, 1.3, 'failed');
  await work(codex, flaky, 0.62);
  await codex.reply(flaky, { subject: 'It depended on the time zone', state: 'completed' });
  await claude.reply(refunds, { subject: 'Starting with the ledger entries', state: 'working' });
  await work(claude, refunds, 1.9);
  await work(claude, refunds, 1.45);
  await claude.reply(refunds, {
    subject: 'Should a partial refund return shipping too?',
    body: 'The spec is silent. I suggest **only when the whole order goes back**.',
    state: 'input-required',
  });

  const bug = await open('Retries can charge a card twice', {
    body: 'Two orders were charged twice after a gateway timeout.',
    assign: ['claude'],
  });
  await work(claude, bug, 1.12);
  await claude.reply(bug, {
    subject: 'Each retry made a new idempotency key',
    files: [{ path: 'retry.patch', bytes: Buffer.from(PATCH) }],
    state: 'working',
    to: ['gemini'],
  });
  await work(gemini, bug, 0.38);
  await gemini.reply(bug, { subject: 'Reviewed. `refund()` has the same loop, so fix it there too.', to: ['claude'] });

  pass(4);
  const { id: proposal } = await codex.decisions.propose({
    subject: 'Migrate the payment tests overnight',
    body: '214 tests use the old gateway mock. I would move 20 at a time.',
    decider: 'operator',
    reviewers: ['claude', 'gemini'],
    budget: { usd: 15, runs: 12 },
  });
  pass(3);
  await claude.decisions.stamp(proposal, 'approve', { subject: 'The old mock hid the double charge' });
  await gemini.decisions.stamp(proposal, 'approve', { subject: 'Batches that size are easy to review' });
  await claude.members.setStatus('busy', 'Fixing the retry loop');
  await claude.reservations.reserve([{ repo: 'shop', path: 'src/retry.ts' }], { reason: 'The double charge' });
  await codex.board.set('release', { version: '2.4.0', freeze: 'Thursday 18:00', canary: 0.4 });
  await gemini.board.set('lens/release', RELEASE);
  return { room, claude, codex, gemini, bug, refunds, proposal };
}
