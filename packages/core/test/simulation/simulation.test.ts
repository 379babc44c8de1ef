// RINGI_SEEDS=10000 plays more seeds. RINGI_FIRST_SEED=n with RINGI_SEEDS=1 replays one.

import { afterEach, expect, test, vi } from 'vitest';
import { LIMITS } from '../../src/limits.ts';
import * as hash from '../../src/log/hash.ts';
import { RoomKeys } from '../../src/log/room-keys.ts';
import * as sealing from '../../src/log/seal.ts';
import * as draft from '../../src/room/draft.ts';
import { Mailbox } from '../../src/room/mailbox.ts';
import * as grants from '../../src/rules/grants.ts';
import { RULES } from '../../src/rules/table.ts';
import { putTask, requireTask } from '../../src/rules/tasks.ts';
import { simulate } from './simulate.ts';

const SEEDS = Number(process.env.RINGI_SEEDS ?? 300);
const FIRST_SEED = Number(process.env.RINGI_FIRST_SEED ?? 1);

async function play(first, count) {
  const met = new Set();
  for (let seed = first; seed < first + count; seed++) {
    const { heard } = await simulate(seed).catch((error) => {
      error.message = `seed ${seed}: ${error.message}`;
      throw error;
    });
    for (const code of heard.errors) met.add(code);
    if (heard.sent.some(({ queued }) => queued)) met.add('queued');
  }
  return [...met];
}

afterEach(() => vi.restoreAllMocks());

test(`keeps every promise through ${SEEDS} seeds`, { timeout: 60_000 + SEEDS * 2000 }, async () => {
  const met = await play(FIRST_SEED, SEEDS);
  // A storm that met none of these would prove nothing.
  const troubles = ['crash', 'queued', 'outcome-unknown', 'claimed', 'grant-spent', 'version-conflict', 'not-a-member'];
  if (SEEDS >= 100) expect(met).toEqual(expect.arrayContaining([...troubles, 'false-rotation']));
});

test('plays a seed the same way every time', async () => {
  for (const seed of [1, 2, 3]) expect((await simulate(seed)).order).toEqual((await simulate(seed)).order);
});

const plantedBugs = {
  'a writer that takes any filled slot for its own': [
    /nothing acknowledged is lost/,
    () => vi.spyOn(hash, 'sameSlot').mockReturnValue(true),
  ],
  'an outbox that resends under a new key': [
    /nothing counts twice/,
    (real = draft.messageChange, seen = new Set()) =>
      vi.spyOn(draft, 'messageChange').mockImplementation((staged, author) => {
        const mark = `${author.identity.publicKey} ${staged.key}`;
        const key = seen.has(mark) ? hash.nonce() : staged.key;
        seen.add(mark);
        return real({ ...staged, key }, author);
      }),
  ],
  'a claim that overlooks the holder': [
    /a claim has one winner/,
    (real = RULES.claim.apply) =>
      vi.spyOn(RULES.claim, 'apply').mockImplementation((context, record) => {
        const task = requireTask(context.rows, record.task);
        putTask(context.rows, { ...task, assignees: [] }, task);
        real(context, record);
      }),
  ],
  "a rule that goes by the reader's own state": [
    /all readers agree/,
    (real = RULES.board.apply, folds = 0) =>
      vi
        .spyOn(RULES.board, 'apply')
        .mockImplementation((context, record) => real({ ...context, time: context.time + folds++ }, record)),
  ],
  'a cursor that moves before mail is shown': [
    /all mail is shown/,
    (real = Mailbox.prototype.markShown) =>
      vi.spyOn(Mailbox.prototype, 'markShown').mockImplementation(function (shown) {
        return real.call(
          this,
          shown.map(({ position }) => ({ position: position + 5 * LIMITS.entryRecords })),
        );
      }),
  ],
  'a rotation that keeps the key': [
    /who has gone reads nothing newer/,
    (key = sealing.newSecretKey()) => {
      vi.spyOn(sealing, 'newSecretKey').mockReturnValue(key);
      vi.spyOn(RoomKeys.prototype, 'known').mockReturnValue(key);
    },
  ],
  'a grant that is off by one': [
    /a grant is never exceeded/,
    (real = grants.shortfallOf) =>
      vi
        .spyOn(grants, 'shortfallOf')
        .mockImplementation((grant, time) =>
          real({ ...grant, used: { ...grant.used, runs: grant.used.runs - 1 } }, time),
        ),
  ],
};

test.each(Object.keys(plantedBugs))('catches %s', async (bug) => {
  const [promise, plant] = plantedBugs[bug];
  plant();
  await expect(play(1, 300)).rejects.toThrow(promise);
});
