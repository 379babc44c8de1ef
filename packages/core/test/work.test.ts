import { expect, it } from 'vitest';
import { taskOf } from '../src/index.ts';
import { parseProfile } from '../src/internals.ts';
import review from './review-1.json' with { type: 'json' };
import { roomWith, subjects, writeAround } from './support.ts';

const move = (re, fields) => [{ type: 'message', to: ['all'], subject: 'move', re, ...fields }];

it('lets only the assignee move a task, and keeps a terminal state final, also around the writer', async () => {
  const { operator, a, b } = await roomWith(['a', 'b']);
  const { id } = await operator.send({ subject: 'fix', task: true, assign: ['a'] });
  await expect(b.reply(id, { subject: 'mine', state: 'completed' })).rejects.toThrow(
    /"state:\*" of a2a-1 allows assignee/,
  );
  expect(await writeAround(b, move(id, { state: 'completed' }))).toMatchObject({ reason: 'not-allowed' });
  expect(await writeAround(b, move(id, { assign: ['b'] }))).toMatchObject({ reason: 'not-allowed' });
  const done = await a.reply(id, { subject: 'done', state: 'completed' });
  expect(await writeAround(a, move(done.id, { state: 'working' }))).toMatchObject({ reason: 'task-final' });
  expect(await writeAround(operator, move(id, { state: 'canceled' }))).toMatchObject({ reason: 'task-final' });
  expect(taskOf(b, done)).toMatchObject({ id, state: 'completed', requester: 'operator', assignees: ['a'] });
  expect((await a.signals()).signals.map(({ name, status }) => `${name.split('/')[0]} ${status}`)).toEqual([
    'opened ok',
    'assigned ok',
    'state.completed ok',
  ]);
});

it('holds the rules of the review profile', async () => {
  const { lead, author, critic } = await roomWith(['lead', 'author', 'critic'], { profile: review });
  const { id } = await lead.send({ subject: 'patch', task: true, to: ['author'], roles: { critic: 'reviewer' } });
  await critic.inbox.markShown(critic.inbox.read().messages);
  await author.reply(id, { subject: 'please review', state: 'reviewing' });
  expect(subjects(critic.inbox.read().messages)).toEqual(['please review']);
  expect(await writeAround(author, move(id, { state: 'accepted' }))).toMatchObject({ reason: 'not-allowed' });
  // A label authorises nothing in the message that gives it.
  expect(await writeAround(lead, move(id, { state: 'accepted', roles: { lead: 'reviewer' } }))).toMatchObject({
    reason: 'not-allowed',
  });
  await critic.reply(id, { subject: 'good', state: 'accepted' });
  expect(lead.tasks.list({ all: true })).toMatchObject([{ state: 'accepted', final: true }]);
  expect(lead.messages.get(id).kind).toBe('patch');
});

it('treats taking as a mark that changes no state and reaches no inbox', async () => {
  const { operator, a } = await roomWith(['a']);
  const { id } = await operator.send({ subject: 'fix', task: true });
  expect(await a.tasks.take(id)).toMatchObject({ state: 'submitted', takenBy: ['a'] });
  expect(operator.inbox.unread().all).toBe(0);
});

it("lists tasks by state and the operator's own, as they move", async () => {
  const { operator, a } = await roomWith(['a']);
  const first = await operator.send({ subject: 'first', task: true, to: ['a'] });
  await operator.send({ subject: 'second', task: true, to: ['a'], roles: { operator: 'lead' } });
  const third = await a.send({ subject: 'third', task: true, to: ['operator'] });
  expect(subjects(a.tasks.inState('submitted', 2))).toEqual(['third', 'second']);
  expect(subjects(a.tasks.forOperator(9))).toEqual(['third', 'second']);
  await operator.reply(third.id, { subject: 'done', state: 'completed' });
  await a.reply(first.id, { subject: 'done', state: 'completed' });
  expect(subjects(a.tasks.inState('submitted', 9))).toEqual(['second']);
  expect(subjects(a.tasks.inState('completed', 9))).toEqual(['first', 'third']);
  expect(subjects(a.tasks.forOperator(9))).toEqual(['second']);
});

it.each([
  [{ rules: { 'state:done': ['assignee'] } }, /unknown state "done"/],
  [{ rules: { assign: ['owner'] } }, /names "owner"/],
  [{ rules: { asign: [] } }, /"asign" is not a rule/],
  [{ waiting: 'accepted' }, /cannot be a terminal/],
  [{ termnal: [] }, /unknown field "termnal"/],
])('names what is wrong with the profile %j', (change, message) => {
  expect(() => parseProfile({ ...review, ...change })).toThrow(message);
});
