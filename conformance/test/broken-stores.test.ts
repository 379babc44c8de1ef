import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCheck } from '../src/place.ts';
import { storeChecks } from '../src/store/checks.ts';
import { flaws, openUnlockedFolder, soundStore } from './broken-stores.ts';

const checks = Object.assign({}, ...Object.values(storeChecks));
const run = (title, factory) => runCheck(checks[title], factory, expect.unreachable);
const caught = { code: 'ERR_ASSERTION' };

const placeWith = (spoil) => () => {
  const data = new Map();
  const open = () => ({ ...soundStore(data), ...spoil(soundStore(data), data) });
  return { open, openLossy: open, elsewhere: 'single-process' };
};

test.each(flaws)('catches a store that %s', async (_, title, spoil) => {
  const noFlaw = () => ({});
  await run(title, placeWith(noFlaw));
  await expect(run(title, placeWith(spoil))).rejects.toMatchObject(caught);
});

test('catches a store that is atomic only within one process', async () => {
  const factory = () => {
    const folder = mkdtempSync(join(tmpdir(), 'ringi-broken-'));
    return {
      open: () => openUnlockedFolder(folder),
      elsewhere: { module: new URL('./broken-stores.ts', import.meta.url), name: 'openUnlockedFolder', args: [folder] },
      dispose: () => rmSync(folder, { recursive: true }),
    };
  };
  await run('has one winner among separate handles', factory);
  await expect(run('has one winner among separate processes', factory)).rejects.toMatchObject(caught);
});
