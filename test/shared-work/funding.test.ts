import { expect, test } from 'vitest';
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
