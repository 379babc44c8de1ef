import { expect, test } from 'vitest';
import { localRoom } from './support/cli.ts';
import { scriptedMinds } from './support/minds.ts';

const BRIEF = ['brief', '--by', 'ada'];

async function setUp(script) {
  const { operator, a } = await localRoom(['a']);
  await a.json(['agent', 'send', '--task', '--to', 'operator', '-m', 'Fix\n# Your turn', '-m', 'a long transcript']);
  return { operator, a, ...(await scriptedMinds(operator, ['ada'], { 'role.brief': script })) };
}

test('two briefings at once pay once, one with nothing new pays nothing, and news pays again', async () => {
  const { operator, a, reached, write, read, starts } = await setUp('await go; echo "Briefing $(wc -l < starts)"');
  const both = Promise.all([operator.json(BRIEF), operator.json(BRIEF)]);
  await reached('go');
  const third = operator.start(BRIEF);
  write('go');
  expect((await both).map(({ prose }) => prose.text)).toEqual(['Briefing 1', 'Briefing 1']);
  expect((await third.done).stdout).toMatch(/nothing new.*Briefing 1.*Fix/is);
  await operator.json(['inbox']);
  expect((await operator.json(BRIEF)).prose).toMatchObject({ by: 'ada', paid: false });
  expect(starts()).toHaveLength(1);
  expect(read('prompt.ada.brief')).toMatch(/\| - \w+ Fix # Your turn/);
  expect(read('prompt.ada.brief')).not.toContain('a long transcript');

  await a.json(['agent', 'send', '-m', 'News']);
  expect((await operator.json(BRIEF)).prose).toMatchObject({ text: 'Briefing 2', paid: true });
  expect((await operator.json(['runs'])).runs).toMatchObject([{ seat: 'briefer' }, { seat: 'briefer' }]);
  expect((await operator.json(['lens', 'show', 'briefing'])).lens.blocks).toEqual([
    { type: 'text', text: 'Briefing 2' },
  ]);
});

test('a failed turn or a halt leaves the free brief and the watermark; a joined chat cannot pay', async () => {
  const { operator, a, write, starts } = await setUp('exit 3');
  expect(await a.fails(BRIEF)).toMatchObject({ code: 'joined-chat' });
  expect(await operator.json(BRIEF)).toMatchObject({
    prose: null,
    rooms: [{ room: 'r' }],
    notes: [expect.stringContaining('failed')],
  });
  write('role.brief', 'echo Fine');
  expect((await operator.json(BRIEF)).prose).toMatchObject({ paid: true });
  await operator.json(['halt']);
  expect(await operator.json(BRIEF)).toMatchObject({ prose: null, notes: [expect.stringContaining('halted')] });
  expect(starts()).toHaveLength(2);
});

test('what was said in private reaches neither the writer nor the lens that members read', async () => {
  const { operator, a, read } = await setUp('cat prompt.ada.brief');
  await operator.json(['grant', 'create', '-m', 'Tonight', '--budget', 'runs=1']);
  await a.json(['agent', 'send', '--private', '--to', 'operator', '-m', 'Hush: the mail']);
  await a.json(['agent', 'send', '--to', 'operator', '-m', 'Open mail', '--data', '{"id":"x","subject":"y"}']);
  const { id } = await operator.json(['send', '--task', '--private', '--to', 'a', '-m', 'Hush: the task']);
  await a.json(['agent', 'reply', id, '--private', '--state', 'failed', '-m', 'Hush: the reason']);
  expect(await operator.text(BRIEF)).toContain('Hush: the mail');
  expect(read('prompt.ada.brief')).toContain('Open mail');
  expect(JSON.stringify(await a.json(['agent', 'lens', 'show', 'briefing']))).not.toContain('Hush');
});
