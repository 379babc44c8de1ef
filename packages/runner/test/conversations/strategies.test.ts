import { describe, expect, test } from 'vitest';
import { parseReply } from '../../src/conversations/directive.ts';
import { strategies } from '../../src/conversations/strategies/index.ts';
import { end, next, order, plan, stage } from './support.ts';

const { sequential, concurrent, groupChat, openFloor, review, magentic } = strategies;
const USED = 'its turns are used';

// [title, strategy, turns for the discussion, scripted replies, who speaks, why it closes, who then synthesizes]
const CASES = [
  ['goes round the roster', sequential, 5, { a: [next('c')], b: [end] }, 'a b c a b', USED, 'b'],
  ['trims its last round', concurrent, 5, {}, 'a b c a b', USED, 'b'],
  [
    'follows the moderator, who may close once all are heard',
    groupChat,
    12,
    { m: [next('c'), next('a'), next('b'), end] },
    'm:moderate c m:moderate a m:moderate b m:moderate',
    'the moderator closed it',
    'm',
  ],
  [
    'overrules an early close, a stranger and a third pick, and spends no last turn on moderation',
    groupChat,
    9,
    { m: [end, next('a'), next('a'), next('zed')] },
    'm:moderate a m:moderate a m:moderate b m:moderate c b',
    USED,
    'm',
  ],
  [
    'follows nominations and closes when half vote to end',
    openFloor,
    9,
    { a: [next('c'), end], c: [next('a')], b: [end] },
    'a c a b',
    '2 of 3 voted to end',
    'b',
  ],
  [
    'ignores a speaker who names itself, a stranger, or one who has had two turns',
    openFloor,
    6,
    { a: [next('a'), next('zed')], b: [next('a')], c: [next('a')] },
    'a b a c b c',
    USED,
    'c',
  ],
  [
    'drops the vote of one who speaks again without it',
    openFloor,
    6,
    { a: [end, 'On second thought'], b: [next('a')], c: [end] },
    'a b a c b c',
    USED,
    'c',
  ],
  ['hears the author, then the reviewer', review, 7, {}, 'a:author b:review', 'the review is in', undefined],
  [
    'works through the plan until the manager is done',
    magentic,
    9,
    { m: [plan({ text: 'one', assignee: 'c' }, { text: 'two', assignee: 'zed' }, { text: ' ONE ' }), end] },
    'm:manage c:work a:work m:manage',
    'the manager called it done',
    'm',
  ],
  [
    'closes when a new plan only repeats finished work',
    magentic,
    9,
    { m: [plan({ text: 'one  thing' }), plan({ text: 'One thing' })] },
    'm:manage a:work m:manage',
    'the plan left nothing to do',
    'm',
  ],
].map(([title, strategy, turns, replies, speakers, reason, synthesizer]) => ({
  ...{ title: `${strategy.name} ${title}`, strategy, turns, replies, speakers, reason, synthesizer },
  roster: strategy === review ? ['a', 'b'] : ['a', 'b', 'c'],
  moderator: strategy.moderated ? 'm' : undefined,
}));

describe('as pure functions', () => {
  test.each(CASES)('$title', ({ strategy, turns, replies, roster, moderator, speakers, reason }) => {
    const [transcript, tasks] = [[], []];
    for (;;) {
      const turnsLeft = turns - transcript.length;
      const step = strategy.next({ roster, moderator, transcript, tasks, turnsLeft });
      if (step.action === 'assign') {
        tasks.push(...step.tasks.map((task) => ({ ...task, id: task.text, state: 'pending' })));
        continue;
      }
      if (step.action === 'close' || turnsLeft === 0) {
        expect([order({ transcript }), step.reason ?? USED]).toEqual([speakers, reason]);
        return;
      }
      for (const { speaker, role = 'speak', task } of step.cues.slice(0, turnsLeft)) {
        const reply = replies[speaker]?.[transcript.filter((turn) => turn.speaker === speaker).length] ?? 'words';
        transcript.push({ number: transcript.length + 1, speaker, role, ...parseReply(reply) });
        if (task) tasks.find(({ id }) => id === task).state = 'done';
      }
    }
  });
});

describe('with scripted speakers', () => {
  test.each(CASES)('$title', async ({ strategy, turns, replies, roster, moderator, ...expected }) => {
    const { convene, starts } = await stage(replies);
    const conversation = await convene({ strategy, turns: turns + 1, speakers: roster, moderator });
    const synthesis = expected.synthesizer ? ` ${expected.synthesizer}:synthesize` : '';
    expect(order(conversation)).toBe(expected.speakers + synthesis);
    expect(conversation).toMatchObject({ state: 'ended', reason: expected.reason, used: { runs: starts().length } });
  });

  test('a concurrent round sees only the rounds before it', async () => {
    const { convene, prompt } = await stage();
    await convene({ strategy: concurrent, turns: 7, budget: { concurrency: 1 } });
    expect(prompt(3)).not.toMatch(/says \d/);
    expect(prompt(6).match(/\w says \d/g)).toEqual(['a says 1', 'b says 2', 'c says 3']);
  });

  test('a concurrent round really runs at once', async () => {
    const meet = (me, other) => [`!touch ${me}.in; until [ -e ${other}.in ]; do sleep 0.02; done; echo met`];
    const { convene } = await stage({ a: meet('a', 'b'), b: meet('b', 'a') });
    const { transcript } = await convene({ strategy: concurrent, turns: 2, speakers: ['a', 'b'] });
    expect(transcript.map(({ text }) => text)).toEqual(['met', 'met']);
  });

  test("a moderator's direction reaches only the speaker that it named", async () => {
    const { convene, prompt } = await stage({ m: [next('zed', 'ask about cost'), next('c', 'ask about risk')] });
    await convene({ strategy: groupChat, turns: 5, moderator: 'm' });
    expect(prompt(2)).not.toContain('ask about');
    expect(prompt(4).match(/.*ask about.*/g)).toEqual(['| ask about risk']);
  });

  test("magentic's ledger is the room's tasks, and a failed one can be planned again", async () => {
    const task = { text: 'measure it', assignee: 'a' };
    const { convene, hub } = await stage({ m: [plan(task), plan(task), end], a: ['!exit 3'] });
    await convene({ strategy: magentic, moderator: 'm' });
    expect((await hub.room('talk')).tasks.list({ all: true })).toMatchObject([
      { subject: 'measure it', requester: 'm', assignees: ['a'], state: 'failed' },
      { subject: 'measure it', requester: 'm', assignees: ['a'], state: 'completed' },
    ]);
  });

  test("a strategy of one's own runs, and one that cannot be followed is refused before it costs", async () => {
    const own = (speaker) => ({ name: 'own', summary: '', next: () => ({ action: 'speak', cues: [{ speaker }] }) });
    const { convene, starts } = await stage();
    await expect(convene({ strategy: own('zed'), name: 'wrong' })).rejects.toThrow('"zed", who is not a speaker');
    expect(starts()).toEqual([]);
    expect(order(await convene({ strategy: own('c'), turns: 4 }))).toBe('c c c c:synthesize');
  });
});
