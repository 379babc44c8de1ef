import { expect, it } from 'vitest';
import { localRoom, machine } from './support/cli.ts';

const range = (length) => Array.from({ length }, (_, index) => index);

it('takes 50 sends from each of 16 processes at once', { timeout: 600_000 }, async () => {
  const { operator, reader } = await localRoom(['reader']);
  await Promise.all(
    range(16).map(async (writer) => {
      for (const n of range(50)) await operator.json(['send', '--to', 'reader', '-m', `${writer}.${n}`]);
    }),
  );
  const subjects = (await reader.json(['agent', 'inbox', '-n', '0'])).messages.map((message) => message.subject);
  expect(subjects).toHaveLength(800);
  for (const writer of range(16)) {
    expect(subjects.filter((subject) => subject.startsWith(`${writer}.`))).toEqual(
      range(50).map((n) => `${writer}.${n}`),
    );
  }
  expect(await reader.json(['agent', 'inbox'])).toEqual({ messages: [], rest: 0 });
  expect(await operator.json(['verify'])).toMatchObject({ ok: true, voids: 0 });
});

it('sets a fresh home up once when many commands find it missing', async () => {
  const operator = machine();
  await Promise.all(range(8).map((n) => operator.json(['room', 'create', `r${n}`])));
  expect((await operator.json(['room', 'list'])).rooms).toHaveLength(8);
});
