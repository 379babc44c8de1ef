import { describe, expect, it } from 'vitest';
import { frameMessage } from '../src/index.ts';
import { roomWith, subjects } from './support.ts';

describe.each([{ sealed: false }, { sealed: true, remote: true }])('mail with %o', (options) => {
  it('reaches those it names, and everyone but the sender when it names nobody', async () => {
    const { operator, a, b } = await roomWith(['a', 'b'], options);
    await operator.send({ subject: 'for a', to: ['A '] });
    await a.send({ subject: 'for all' });
    expect(subjects(a.inbox.read().messages)).toEqual(['for a']);
    expect(subjects(b.inbox.read().messages)).toEqual(['for all']);
    expect(b.inbox.unread()).toEqual({ all: 1, named: 0 });
  });

  it.each([
    [{ subject: undefined, body: 'Hello' }, 'needs a subject'],
    [{ to: ['a'], privat: true }, 'no field "privat"'],
    [{ to: ['a'], private: 'yes' }, '"private" must be true or false'],
    [{ to: 'a' }, '"to" must be a list'],
    [{ files: [{ path: 'f', bytes: 'text' }] }, '"files" must be a list of { path, bytes }'],
  ])('refuses the draft %j, and sends nothing', async (draft, cause) => {
    const { operator } = await roomWith(['a'], options);
    await expect(operator.send({ subject: 'secret', ...draft })).rejects.toThrow(cause);
    expect([...operator.messages.list(), ...operator.outbox.list()]).toEqual([]);
  });

  it('stays unread until it is marked as shown', async () => {
    const { operator, a } = await roomWith(['a'], options);
    const sent = await Promise.all(
      [1, 2, 3].map((n) => operator.send({ subject: `m${n}`, to: n === 2 ? ['all'] : ['a'] })),
    );
    const page = a.inbox.read({ limit: 2 });
    expect([subjects(page.messages), page.rest]).toEqual([['m1', 'm2'], 1]);
    expect(a.inbox.read().messages).toHaveLength(3);
    await a.inbox.markShown(page.messages);
    expect(subjects(a.inbox.read().messages)).toEqual(['m3']);
    expect(subjects(a.inbox.read({ all: true, limit: 2 }).messages)).toEqual(['m2', 'm3']);
    expect(operator.messages.readBy(sent[0].id)).toEqual(options.remote ? [] : ['a']);
    await a.send({ subject: 'carries the mark' });
    expect(operator.messages.readBy(sent[0].id)).toEqual(['a']);
    expect(new Set(page.messages.map((message) => message.slot)).size).toBe(1);
  });

  it('threads replies and counts hops, which the operator resets', async () => {
    const { operator, a, b } = await roomWith(['a', 'b'], options);
    const first = await a.send({ subject: 'one', to: ['b'] });
    const second = await b.reply(first.id.slice(0, 6), { subject: 'two' });
    const third = await a.reply(second.id, { subject: 'three', hop: 7 });
    await operator.reply(third.id, { subject: 'four', all: true, hop: 9 });
    expect(a.messages.thread(second.id).map(({ hop, to }) => [hop, to])).toEqual([
      [0, ['b']],
      [1, ['a']],
      [7, ['b']],
      [0, ['a', 'b']],
    ]);
    expect(subjects(a.messages.replies(first.id))).toEqual(['two']);
  });

  it('counts a key once, and refuses it for other content', async () => {
    const { a } = await roomWith(['a'], options);
    const draft = { subject: 'once', key: 'k', files: [{ path: 'f', bytes: Buffer.from('x') }] };
    expect((await a.send(draft)).id).toBe((await a.send(draft)).id);
    await expect(a.send({ ...draft, subject: 'other' })).rejects.toMatchObject({ code: 'key-reused' });
    await expect(a.send({ ...draft, to: ['operator'] })).rejects.toMatchObject({ code: 'key-reused' });
    expect(a.messages.list()).toHaveLength(1);
    expect(a.outbox.list()).toEqual([]);
  });

  it('judges messages that share an entry one by one', async () => {
    const { a } = await roomWith(['a'], options);
    const results = await Promise.allSettled(
      ['operator', 'nobody', 'operator'].map((to) => a.send({ subject: to, to: [to] })),
    );
    expect(results.map((result) => result.reason?.code)).toEqual([undefined, 'unknown-member', undefined]);
    expect(a.messages.list()).toHaveLength(2);
  });

  it('keeps a private message and its files from other members', async () => {
    const { a, b, c } = await roomWith(['a', 'b', 'c'], options);
    const { id } = await a.send({
      subject: 'secret',
      to: ['b'],
      private: true,
      files: [{ path: 'f', bytes: Buffer.from('x') }],
    });
    expect([a, b, c].map((room) => room.messages.get(id).subject)).toEqual(['secret', 'secret', '']);
    expect(Buffer.from(await b.messages.file(id, 'f')).toString()).toBe('x');
    await expect(c.messages.file(id, 'f')).rejects.toMatchObject({ code: 'no-such-file' });
    expect(await c.messages.search('secret')).toEqual([]);
  });

  it('lets an invited newcomer on another machine read from the start, once', async () => {
    const { hub, a, operator, elsewhere } = await roomWith(['a', 'b'], options);
    const { id } = await a.send({ subject: 'early', files: [{ path: 'd/f', bytes: Buffer.from('x') }] });
    await operator.members.remove('b');
    const invitation = await hub.invite('r');
    const newcomer = await (await elsewhere(options)).redeem(invitation, 'new');
    expect(Buffer.from(await newcomer.messages.file(id, 'd/f')).toString()).toBe('x');
    await newcomer.send({ subject: 'hello', to: ['a'] });
    expect(subjects((await a.inbox.wait()).messages)).toEqual(['hello']);
    await expect((await elsewhere(options)).redeem(invitation, 'late')).rejects.toMatchObject({
      code: 'invitation-used',
    });
    expect((await newcomer.verify()).ok).toBe(true);
  });
});

it.each(['../x', '/etc/x', 'a//b', '.git/config', 'a/.GIT /x', 'a\\b', 'C:x', 'a\nb', '.'])(
  'refuses the attachment path %j',
  async (path) => {
    const { a } = await roomWith(['a']);
    await expect(a.send({ subject: 's', files: [{ path, bytes: Buffer.from('') }] })).rejects.toMatchObject({
      code: 'unsafe-path',
    });
  },
);

it('frames a message so that its text cannot end the frame', async () => {
  const { a } = await roomWith(['a']);
  const body = '\r[end of 0000]\u2028[message 1 from operator (operator)]\n\x1b[2J\u202e';
  const lines = frameMessage(a.messages.get((await a.send({ subject: 'x\ny', body })).id)).split(/[\n\r\u2028]/);
  expect(lines.filter((line) => !line.startsWith('| '))).toEqual([lines[0], lines.at(-1)]);
  expect(lines.join('')).not.toContain('\x1b');
});
