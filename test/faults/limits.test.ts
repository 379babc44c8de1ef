// Each stated limit at ten times over, in a process that may use 512 MiB of memory and 20 seconds of CPU.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Identity, LIMITS } from '../../packages/core/src/index.ts';
import { roomWith } from '../../packages/core/test/support.ts';
import { sqliteStore } from '../../packages/store-sqlite/src/index.ts';
import { localRoom, machine } from '../support/cli.ts';
import { works } from '../support/programs.ts';
import { explained, subjectsSeenBy } from './support.ts';

const MiB = 1024 * 1024;
const capped = { through: ['prlimit', `--data=${512 * MiB}`, '--cpu=20'] };
const tenTimes = (limit, filler = 'x') => filler.repeat(10 * limit);
const deep = tenTimes(LIMITS.jsonDepth, '[') + tenTimes(LIMITS.jsonDepth, ']');

function file(cwd, content) {
  writeFileSync(join(cwd, 'input'), typeof content === 'string' ? content : '');
  if (typeof content === 'number') truncateSync(join(cwd, 'input'), content);
  return 'input';
}

function folder(cwd, files) {
  mkdirSync(join(cwd, 'many'));
  for (let index = 0; index < files; index++) writeFileSync(join(cwd, 'many', String(index)), '');
  return 'many';
}

const jsonl = (cwd, line) => ['send', '--jsonl', file(cwd, JSON.stringify({ subject: 'x', ...line }))];
const lens = (blocks, text) => JSON.stringify({ title: 'x', blocks: Array(blocks).fill({ type: 'text', text }) });
const manyKeys = (count) => Object.fromEntries(Array.from({ length: count }, (_, index) => [index, 0]));

/** `[what, the command, the limit as its error names it]` */
const excesses = [
  ['a room name', () => ['room', 'create', tenTimes(LIMITS.idLength)], /64/],
  ['an agent name', () => ['join', 'local', 'r', '--as', tenTimes(LIMITS.idLength)], /64/],
  ['a key', () => ['send', '-m', 'x', '--key', tenTimes(256)], /256/],
  ['text in flags', () => ['send', ...Array(10).fill(`-m${'x'.repeat(LIMITS.textBytes)}`)], /64 KiB/],
  ['text in a file', (cwd) => ['send', '-F', file(cwd, tenTimes(LIMITS.textBytes))], /64 KiB/],
  ['text without end', () => ['send', '-F', '/dev/zero'], /64 KiB/],
  ['text in a backlog', (cwd) => jsonl(cwd, { body: tenTimes(LIMITS.textBytes) }), /64 KiB/],
  ['a backlog line without end', () => ['send', '--jsonl', '/dev/zero'], /\d+ [KM]iB/],
  ['data', (cwd) => jsonl(cwd, { data: tenTimes(LIMITS.textBytes) }), /64 KiB/],
  ['nesting', () => ['send', '-m', 'x', '--data', deep], /6[34]/],
  ['one attachment', (cwd) => ['send', '-m', 'x', '--attach', file(cwd, 10 * LIMITS.attachmentBytes)], /64 MiB/],
  ['attachments', (cwd) => ['send', '-m', 'x', '--attach', folder(cwd, 10 * LIMITS.attachments)], /1,?000/],
  ['a board key', () => ['board', 'set', tenTimes(LIMITS.boardKeyLength), '1'], /200/],
  // One argument holds no more than this.
  ['a board value', () => ['board', 'set', 'k', `"${'x'.repeat(130_000)}"`], /64 KiB/],
  ['nesting on the board', () => ['board', 'set', 'k', deep], /64/],
  ['a board patch', () => ['board', 'patch', JSON.stringify(manyKeys(10_000))], /1,?000/],
  [
    'a board schema',
    (cwd) => ['room', 'create', 's', '--board-schema', file(cwd, `{"title":"${tenTimes(65_536)}"}`)],
    /64 KiB/,
  ],
  ['reservations', () => ['reserve', ...Object.keys(manyKeys(10_000))], /1,?000/],
  ['a reserved path', () => ['reserve', tenTimes(1024)], /1 KiB/],
  ['members', () => ['room', 'create', 'big', '--max-members', String(10 * LIMITS.members)], /1,?000/],
  ['uses of an invitation', () => ['room', 'invite', '--uses', String(10 * LIMITS.members)], /1,?000/],
  ['an invitation', (cwd) => ['join', file(cwd, `ringi-invite-1.${tenTimes(MiB)}`), '--as', 'new'], /KiB|MiB/],
  ['an authority file', (cwd) => ['hub', 'amend', '-m', 'x', '--authority', file(cwd, 10 * MiB)], /KiB|MiB/],
  ['dependencies', () => ['send', '-m', 'x', '--after', Object.keys(manyKeys(10_000)).join()], /1,?000/],
  ['a status', () => ['status', 'busy', '-m', tenTimes(1024)], /1 KiB/],
  ['a lens', (cwd) => ['lens', 'set', 'l', '-F', file(cwd, lens(1, tenTimes(LIMITS.boardValueBytes)))], /65536/],
  ['blocks of a lens', () => ['lens', 'set', 'l', lens(300, 'x')], /\b30\b/],
  [
    'a pattern in a schema',
    (cwd) => ['room', 'create', 's', '--board-schema', file(cwd, `{"pattern":"${tenTimes(1000)}"}`)],
    /1,?000/,
  ],
  ["a reservation's time", () => ['reserve', 'a', '--ttl', '70d'], /week|7 days|604,?800/],
  ['turns of a conversation', () => ['convene', '-m', 'x', '--with', 'claude,codex', '--turns', '500'], /\b50\b/],
  ['a run', () => ['grant', 'create', '-m', 'x', '--budget', `runs=1,run-seconds=${70 * 86_400}`], /604800/],
  ['a duration', () => ['room', 'invite', '--expires', '36500d'], /ten years/],
];

describe.skipIf(!works('prlimit', '--version'))('at ten times the limit', () => {
  test('the cap on memory bites', () => {
    const [program, ...flags] = capped.through;
    const fill = (size) => spawnSync(program, [...flags, process.execPath, '-e', `Buffer.alloc(${size}, 1)`]).status;
    expect(fill(MiB)).toBe(0);
    expect(fill(10 * LIMITS.attachmentBytes)).not.toBe(0);
  });

  test.each(excesses)('%s is refused by name, and nothing is stored', async (_, command, limit) => {
    const { operator } = await localRoom();
    const before = await operator.json(['head', '--room', 'r']);
    const { message, hint } = explained(await operator.run(['--json', ...command(operator.cwd)], capped));
    expect(`${message} ${hint}`).toMatch(limit);
    expect(message.length).toBeLessThan(1000);
    expect(await operator.json(['head', '--room', 'r'])).toEqual(before);
  });

  test('slots and attachments that were put into the store cost a reader little', async () => {
    const { operator } = await localRoom();
    const { id } = await operator.json(['send', '-m', 'before', '--attach', file(operator.cwd, 'small')]);
    const [{ sha256: digest }] = (await operator.json(['read', id])).message.files;
    const hub = join(operator.home, 'hubs/local');
    const log = readdirSync(join(hub, 'replicas'))
      .find((name) => /^r\..*db$/.test(name))
      .slice(0, -3);
    const store = sqliteStore(join(hub, 'store.db'));
    const {
      value: [, real],
    } = await store.read(log, 0).next();
    const withBody = (body) => Buffer.from(String(real).replace(/\{"type".*/, body));
    const record = '{"type":"read","key":"k"}';
    const slots = [
      Buffer.alloc(10 * LIMITS.entryBytes),
      withBody(tenTimes(LIMITS.entryRecords, `${record}\n`) + record),
      withBody(`{"type":"read","key":"k","data":${'['.repeat(2_000_000)}${']'.repeat(2_000_000)}}`),
    ];
    // The SQLite driver takes no more than this.
    const size = 500 * MiB;
    const swapped = { digest, size, open: () => [Buffer.alloc(size)] };
    for (const [index, bytes] of slots.entries()) {
      await store.append(log, 2 + index, { bytes, label: '', signals: [], attachments: index === 0 ? [swapped] : [] });
    }
    await store.close();

    await operator.json(['send', '-m', 'after'], capped);
    expect(await subjectsSeenBy(operator, capped)).toEqual(['before', 'after']);
    const { stdout, stderr } = await operator.run(['--json', 'verify'], capped);
    expect(JSON.parse(stdout || stderr)).toMatchObject({ voids: 3, alarms: [{ kind: 'attachment' }] });
  });

  test('an attachment at the limit passes, sealed and through git', async () => {
    const operator = machine();
    await operator.json(['hub', 'create', 'team', '--store', 'git']);
    await operator.json(['room', 'create', 'r', '--sealed']);
    const { id } = await operator.json(
      ['send', '-m', 'x', '--attach', file(operator.cwd, LIMITS.attachmentBytes)],
      capped,
    );
    await operator.json(['get', id, '-o', 'saved'], capped);
    expect(statSync(join(operator.cwd, 'saved/input')).size).toBe(LIMITS.attachmentBytes);
  });
});

test('of ten times as many members as a room takes, the rest are refused', async () => {
  const { operator } = await roomWith([]);
  const admissions = Array.from({ length: 10 * LIMITS.members }, (_, index) =>
    operator.members.admit(`m${index}`, Identity.generate().publicKey),
  );
  const refusals = (await Promise.allSettled(admissions)).flatMap(({ reason }) => reason?.code ?? []);
  expect(new Set(refusals)).toEqual(new Set(['room-full']));
  expect(operator.members.list()).toHaveLength(LIMITS.members);
});
