import { expect, onTestFinished, test } from 'vitest';
import { openHub } from '../../packages/cli/src/index.ts';
import { localRoom } from '../support/cli.ts';
import { jsonl, writeFiles } from './support.ts';

const grantOf = async (operator, runs) =>
  (await operator.json(['grant', 'create', '-m', 'Budget', '--budget', `runs=${runs}`])).id;

test('one command gives a backlog the grant that it lacks, and a fresh one when that is spent', async () => {
  const { operator } = await localRoom();
  writeFiles(operator.cwd, { 'b.jsonl': jsonl(['a', 'b', 'c'].map((key) => ({ key, subject: key }))) });
  const send = ['send', '--jsonl', 'b.jsonl', '--claimable'];
  const watch = ['watch', 'r/ann', '--join', '--once', '--claim', '--require-grant', '--exec', 'true'];
  const { ids } = await operator.json(send);
  const [small, large] = [await grantOf(operator, 1), await grantOf(operator, 5)];
  expect(await operator.fails([...send, '--grant', small])).toMatchObject({
    code: 'key-reused',
    hint: expect.stringContaining('grant attach'),
  });

  expect(await operator.json(['grant', 'attach', small])).toMatchObject({ tasks: ids });
  expect(await operator.json(['grant', 'attach', large])).toMatchObject({ tasks: [] });
  expect(await operator.fails(watch)).toMatchObject({ exit: 4, hint: expect.stringContaining('grant attach') });
  expect(await operator.fails(['grant', 'attach', small])).toMatchObject({ code: 'grant-spent' });
  expect(await operator.json(['grant', 'attach', large])).toMatchObject({ tasks: ids.slice(1) });
  expect((await operator.json(watch)).runs).toMatchObject([{ grant: large }, { grant: large }]);
});

test("it wakes held work, and leaves a peer's task, a question and revoked work alone", async () => {
  const { operator, ann } = await localRoom(['ann']);
  const [revoked, fresh] = [await grantOf(operator, 1), await grantOf(operator, 5)];
  const task = async (to, ...flags) => (await operator.json(['send', '--task', '--to', to, '-m', 'Work', ...flags])).id;
  const watch = ['watch', 'r/bob', '--join', '--once', '--require-grant', '--exec', 'true'];
  await operator.json(watch);
  const [held, asked, stopped] = [await task('bob'), await task('ann'), await task('ann', '--grant', revoked)];
  expect(await operator.fails(watch)).toMatchObject({ exit: 4 });
  await ann.json(['agent', 'reply', asked, '--state', 'input-required', '-m', 'Which one?']);
  await ann.json(['agent', 'send', '--claimable', '-m', 'Mine']);
  await operator.json(['decide', revoked, 'revoked', '-m', 'Stop']);

  expect(await operator.json(['grant', 'attach', fresh])).toMatchObject({ tasks: [held], asking: [asked] });
  expect((await operator.json(watch)).runs).toMatchObject([{ grant: fresh }]);
  expect(await operator.json(['grant', 'attach', fresh, '--all'])).toMatchObject({ tasks: [stopped] });
});

test("an approval prints the command that starts its proposer's held work, and spends nothing by itself", async () => {
  const { operator, ann } = await localRoom(['ann']);
  const watch = (agent) => ['watch', `r/${agent}`, '--join', '--once', '--require-grant', '--exec', 'true'];
  for (const agent of ['bob', 'cy']) await operator.json(watch(agent));
  const task = async (to) => (await operator.json(['send', '--task', '--to', to, '-m', `For ${to}`])).id;
  const [forBob, forCy] = [await task('bob'), await task('cy')];
  for (const agent of ['bob', 'cy']) expect(await operator.fails(watch(agent))).toMatchObject({ exit: 4 });
  const hub = await openHub('local', { home: operator.home });
  onTestFinished(() => hub.close());
  const bob = await hub.join('r', 'bob');
  const { id } = await bob.decisions.propose({ subject: 'Pay me', decider: 'operator', budget: { runs: 2 } });

  const { stdout } = await operator.run(['decide', id, 'approved', '-m', 'Go']);
  expect(stdout).toContain('For bob');
  expect(stdout).not.toContain('For cy');
  expect(await operator.fails(watch('bob'))).toMatchObject({ exit: 4 });
  const command = /ringi (grant attach .*)/.exec(stdout)[1].split(' ');
  const { grant, tasks } = await operator.json(command);
  expect(tasks).toEqual([forBob]);
  expect(await operator.json(command)).toMatchObject({ tasks: [] });
  await operator.run(watch('bob'));
  expect((await operator.json(['runs'])).runs).toMatchObject([{ grant, task: forBob }]);

  const { id: peers } = await ann.json(['agent', 'send', '--claimable', '-m', 'Mine']);
  const attach = (ids) => ['grant', 'attach', grant, '--tasks', ids.join()];
  expect(await operator.fails(attach([forCy, peers]))).toMatchObject({ code: 'not-fundable' });
  expect(await operator.json(attach([forCy, forCy]))).toMatchObject({ tasks: [forCy] });
});
