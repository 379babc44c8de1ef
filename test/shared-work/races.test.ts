import { expect, test } from 'vitest';
import { hasMinio } from '../support/minio.ts';
import { remoteRoom, STORES, writeFiles } from './support.ts';

const stores = Object.keys(STORES).filter((store) => store !== 'MinIO' || hasMinio());
const OVERLAPPING = ['src/a.ts', 'src/', 'src/*.ts', '**/a.{ts,js}'];

test.each(stores)(
  '16 processes race for a claim, a board version and files, and one wins each: %s',
  { timeout: 400_000 },
  async (store) => {
    const { operator, guest } = await remoteRoom(store, 16);
    const chats = [];
    for (let n = 0; n < 16; n++) chats.push(await guest(`a${n}`));
    for (const [n, { cwd }] of chats.entries()) {
      const url = n % 2 ? 'https://example.com/app.git' : 'git@example.com:app';
      writeFiles(cwd, { '.git/HEAD': 'ref: refs/heads/main\n', '.git/config': `[remote "origin"]\nurl = ${url}\n` });
    }
    const { id } = await operator.json(['send', '--claimable', '-m', 'One task']);
    await operator.json(['board', 'set', 'lead', 'null']);

    async function race(argsOf, toldOf) {
      const ends = await Promise.all(chats.map((chat, n) => chat.run(['--json', 'agent', ...argsOf(n)])));
      expect(ends.map(({ code }) => code).sort()).toEqual([0, ...Array(15).fill(5)]);
      const winner = `a${ends.findIndex(({ code }) => code === 0)}`;
      for (const { stderr } of ends.filter(({ code }) => code !== 0))
        expect(JSON.parse(stderr).error).toMatchObject(toldOf(winner));
      return winner;
    }
    const claimant = await race(
      () => ['claim', id],
      (holder) => ({ holder }),
    );
    const writer = await race(
      (n) => ['board', 'set', 'lead', `"a${n}"`, '--if-version', '1'],
      (value) => ({ value, version: 2 }),
    );
    const holder = await race(
      (n) => ['reserve', OVERLAPPING[n % 4], '-m', `for a${n}`],
      (holder) => ({ holder, reason: `for ${holder}` }),
    );

    expect((await operator.json(['tasks'])).tasks).toMatchObject([{ assignees: [claimant] }]);
    expect(await operator.json(['board', 'get', 'lead'])).toMatchObject({ key: 'lead', value: writer, version: 2 });
    expect((await operator.json(['reservations'])).reservations).toMatchObject([{ holder }]);
  },
);
