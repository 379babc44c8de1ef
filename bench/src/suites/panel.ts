import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { openHub } from 'ringi';
import { hasChromium, launchChromium } from '../../../test/support/chromium.ts';
import { type Bench, median, milliseconds } from '../bench.ts';
import { BIN, Machine } from '../cli.ts';
import { filledRoom } from '../fill.ts';

/** Enough to fill a page of every view. */
const SMALL = 1000;
/** Each screen, and what it shows once it is drawn. */
const SCREENS = {
  needs: '.message',
  messages: '.thread-card',
  'messages?before=500': '.thread-card',
  'messages?q=findings': '.message',
  work: '.task',
  'work?as=graph': '.empty',
  grants: '.figures',
  members: '.member',
  alarms: '.pairs',
};
const ARRIVAL = 'a new message appears';

/** Runs in the page, and resolves once a frame holds the element. */
const painted = (selector: string, text = ''): string => `new Promise(function look(resolve) {
  const found = [...document.querySelectorAll('main ${selector}')].some((each) => each.textContent.includes('${text}'));
  requestAnimationFrame(() => (found ? resolve() : look(resolve)));
})`;

async function timesOn(bench: Bench, messages: number): Promise<Map<string, number>> {
  const machine = new Machine(bench);
  await filledRoom(machine, messages);
  const server = spawn(process.execPath, [BIN, 'serve', '--json', '--port', '0'], { env: machine.env });
  bench.defer(() => server.kill('SIGKILL') && once(server, 'exit'));
  const [line] = await once(server.stdout, 'data');
  const [browser, hub] = [await launchChromium(machine.folder), await openHub('local', { home: machine.home })];
  bench.defer(() => Promise.all([browser.close(), hub.close()]));
  const page = await browser.newPage();
  await page.goto(JSON.parse(String(line)).panel);
  const [address] = page.url().split('#');

  const times = new Map<string, number>();
  async function measure(what: string, round: (n: number) => Promise<number>): Promise<void> {
    const samples: number[] = [];
    for (let n = 0; n < (bench.quick ? 3 : 7); n++) samples.push(await round(n));
    times.set(what, median(samples));
  }
  async function open(screen: string, selector: string): Promise<number> {
    await page.goto('about:blank');
    await page.goto(`${address}#/local/r/${screen}`, { waitUntil: 'commit' });
    return page.evaluate(`${painted(selector)}.then(() => performance.now())`);
  }
  for (const [screen, selector] of Object.entries(SCREENS))
    await measure(`open ${screen}`, () => open(screen, selector));
  const agent = await hub.room('r', 'a');
  await measure(ARRIVAL, async (n) => {
    await open('messages', SCREENS.messages);
    await page.waitForTimeout(600);
    const subject = `News ${n}`;
    return milliseconds(() => Promise.all([page.evaluate(painted('.subject', subject)), agent.send({ subject })]));
  });
  await page.close();
  return times;
}

/** The panel in Chromium, from a fresh load to the drawn view, on a large room against a small one. */
export default async function panel(bench: Bench): Promise<void> {
  if (!hasChromium()) return;
  const messages = bench.size(100_000);
  const [small, large] = [await timesOn(bench, SMALL), await timesOn(bench, messages)];
  for (const [what, ms] of large) {
    const floor = small.get(what) ?? Number.NaN;
    bench.report(`${what}, ${messages} messages`, {
      value: ms / floor,
      unit: `× on ${SMALL}`,
      atMost: 1.5,
      detail: `${ms.toFixed(0)} ms against ${floor.toFixed(0)}`,
    });
  }
}
