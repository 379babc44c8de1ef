import { describe, expect, test } from 'vitest';
import { parseBudget } from '../src/index.ts';
import { roomWith, writeAround } from './support.ts';

const why = { subject: 'because' };
const refusal = (code) => expect.objectContaining({ code });

async function team(decide = { lead: { runs: 10, usd: 5, concurrency: 2 } }, options = {}) {
  const room = await roomWith(['lead', 'dev', 'qa'], options);
  await room.hub.amend({ reason: 'delegate', authority: { decide } });
  await room.hub.rebaseContract('r');
  const propose = async (draft = {}) => (await room.dev.decisions.propose({ ...why, decider: 'lead', ...draft })).id;
  return { ...room, propose };
}

describe('stamps', () => {
  test("only reviewers stamp, and a reviewer's latest counts", async () => {
    const { lead, qa, propose } = await team();
    const id = await propose({ reviewers: ['QA'] });
    await expect(lead.decisions.stamp(id, 'approve', why)).rejects.toEqual(refusal('not-a-reviewer'));
    await qa.decisions.stamp(id, 'object', why);
    await qa.decisions.stamp(id.slice(0, 6), 'approve', why);
    expect(lead.decisions.proposal(id).stamps).toEqual({ qa: 'approve' });
    expect(lead.inbox.read().messages.map(({ kind }) => kind)).toEqual(['proposal', 'stamp', 'stamp']);
  });

  test('a new revision starts over, and the old one is closed', async () => {
    const { lead, qa, propose } = await team();
    const old = await propose({ reviewers: ['qa'] });
    await qa.decisions.stamp(old, 'approve', why);
    await expect(qa.decisions.propose({ ...why, decider: 'lead', supersedes: old })).rejects.toEqual(
      refusal('not-the-proposer'),
    );
    const next = await propose({ reviewers: ['qa'], supersedes: old });
    expect(lead.decisions.proposals()).toMatchObject([{ id: next, supersedes: old, stamps: { qa: 'pending' } }]);
    await expect(lead.decisions.decide(old, 'approved', why)).rejects.toEqual(refusal('superseded'));
    await expect(propose({ supersedes: old })).rejects.toEqual(refusal('superseded'));
  });

  test('silence past the due date is missing, and approves nothing', async () => {
    const { lead, propose } = await team();
    const id = await propose({ reviewers: ['qa'], dueIn: 0, budget: { runs: 1 } });
    expect(lead.decisions.proposal(id)).toMatchObject({ status: 'open', stamps: { qa: 'missing' }, grant: null });
  });
});

describe('deciding', () => {
  test('only the decider decides, once', async () => {
    const { operator, lead, propose } = await team();
    const id = await propose();
    await expect(operator.decisions.decide(id, 'approved', why)).rejects.toEqual(refusal('not-the-decider'));
    await lead.decisions.decide(id, 'rejected', why);
    await expect(lead.decisions.decide(id, 'approved', why)).rejects.toEqual(refusal('already-decided'));
    await expect(lead.decisions.decide(id, 'revoked', why)).rejects.toEqual(refusal('not-approved'));
  });

  test('nobody but the root decides their own proposal, or outside the table', async () => {
    const { operator, lead, qa, propose } = await team();
    await expect(lead.decisions.propose({ ...why, decider: 'lead' })).rejects.toEqual(refusal('own-proposal'));
    await expect(qa.decisions.decide(await propose({ decider: 'qa' }), 'rejected', why)).rejects.toEqual(
      refusal('no-authority'),
    );
    const own = await operator.decisions.propose({ ...why, decider: 'operator', budget: { usd: 1e6 } });
    const { id } = await operator.decisions.decide(own.id, 'approved', why);
    expect(operator.decisions.grant(id).budget.usd).toBe(1e6);
  });

  test("totals span a decider's grants, and a limit that is left out takes the decider's own", async () => {
    const { hub, lead, propose } = await team();
    const approve = async (budget) =>
      lead.decisions.grant((await lead.decisions.decide(await propose({ budget }), 'approved', why)).id);
    await expect(approve({ runs: 1, concurrency: 3 })).rejects.toEqual(refusal('beyond-authority'));
    expect((await approve({ runs: 6, usd: 4 })).budget).toEqual({ runs: 6, usd: 4, concurrency: 2, 'run-usd': 1 });
    await expect(approve({ runs: 5 })).rejects.toThrow('runs=4 is not yet granted');
    expect((await approve({ runs: 1 })).budget.usd).toBe(1);
    await expect(approve({ runs: 1 })).rejects.toEqual(refusal('beyond-authority'));

    await hub.amend({ reason: 'more', authority: { decide: { lead: { runs: 20 } } } });
    await expect(approve({ runs: 1 })).rejects.toEqual(refusal('beyond-authority'));
    await hub.rebaseContract('r');
    expect((await approve({ runs: 13 })).budget).toEqual({ runs: 13 });
  });

  test('the decider or the root revokes, by either id, and wakes nobody', async () => {
    const { operator, lead, dev, propose } = await team();
    const proposal = await propose({ budget: { runs: 2 } });
    const grant = (await lead.decisions.decide(proposal, 'approved', why)).id;
    await expect(dev.decisions.decide(grant, 'revoked', why)).rejects.toEqual(refusal('not-the-decider'));
    await operator.decisions.decide(grant, 'revoked', why);
    expect(dev.decisions.grants()).toMatchObject([{ id: grant, revoked: true }]);
    expect(dev.inbox.read({ named: true }).messages).toMatchObject([{ kind: 'decision', intent: 'approved', grant }]);
    await expect(dev.send({ ...why, task: true, grant })).rejects.toEqual(refusal('grant-revoked'));
    await expect(dev.send({ ...why, task: true, grant: proposal })).rejects.toEqual(refusal('not-a-grant'));
    const signals = (await operator.signals()).signals.map(({ name }) => name);
    expect(signals).toEqual([`decision.approved/${proposal}`, `decision.revoked/${proposal}`]);
  });

  test('readers refuse a grant that a member wrote around the checks', async () => {
    const { dev } = await team();
    expect(await writeAround(dev, [{ type: 'grant', subject: 'mine', budget: { runs: 99 } }])).toMatchObject({
      verdict: 'refused',
    });
    expect(dev.decisions.grants()).toEqual([]);
  });
});

describe('a typed budget', () => {
  test('may have capitals, spaces and a dollar sign', () => {
    expect(parseBudget(' Runs = 5, run_seconds=900 USD=$0.50,tokens=2e6,\r\n')).toEqual({
      runs: 5,
      'run-seconds': 900,
      usd: 0.5,
      tokens: 2e6,
    });
  });

  test.each([
    ['', 'at least one'],
    ['concurrency=2', 'at least one'],
    ['runs=0', 'more than 0'],
    ['runs=1.5', 'whole number'],
    ['runs=-1', 'needs a number'],
    ['usd=1,50', 'not name=number'],
    ['runs=1,run-seconds=15m', 'needs a number'],
    ['runs=1,runs=2', 'twice'],
    ['dollars=5', 'not a known name'],
    ['usd=1e30', 'too large'],
    ['usd=1,run-usd=2', 'more than usd'],
  ])('%j is refused', (text, message) => expect(() => parseBudget(text)).toThrow(message));
});
