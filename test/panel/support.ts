import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { openHub } from '../../packages/cli/src/index.ts';
import { launchChromium } from '../support/chromium.ts';
import { machine } from '../support/cli.ts';
import { serve } from '../support/serve.ts';

const PATIENCE_MS = 60_000;

export const shown = (locator) => locator.first().waitFor();
export const gone = (locator) => locator.waitFor({ state: 'hidden' });
export const button = (scope, name) => scope.getByRole('button', { name, exact: true });

/** A machine with the current room `r`: `room` is the operator's handle, and each agent's is under its name. */
export async function roomWith(agents) {
  const operator = machine();
  await operator.json(['room', 'create', 'r']);
  const hub = await openHub('local', { home: operator.home });
  onTestFinished(() => hub.close());
  const seats = { operator, hub, room: await hub.room('r') };
  for (const agent of agents) seats[agent] = await hub.join('r', agent);
  return seats;
}

/** One browser for the enclosing `describe`. A page that throws fails its test. */
export function inChromium() {
  let [browser, home] = [];
  beforeAll(async () => {
    home = mkdtempSync(join(tmpdir(), 'ringi-chromium-'));
    browser = await launchChromium(home);
  });
  afterAll(async () => {
    await browser?.close();
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  });

  async function newPage(options = {}) {
    const context = await browser.newContext({ locale: 'en-GB', ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    const errors = [];
    context.on('weberror', (error) => errors.push(error.error()));
    onTestFinished(async () => {
      await context.close();
      expect(errors).toEqual([]);
    });
    return context.newPage();
  }

  /** Serves a machine and signs in. `go(view)` then opens a view of `room`, as does `at`. */
  async function openPanel(operator, at = '', { hub = 'local', room = 'r', ...options } = {}) {
    const [server, page] = await Promise.all([serve(operator), newPage(options)]);
    await page.goto(`${server.panel}#/${hub}/${room}/${at}`);
    const [address] = page.url().split('#');
    return { server, page, address, go: (view) => page.goto(`${address}#/${hub}/${room}/${view}`) };
  }
  return { newPage, openPanel };
}
