import { openHub } from 'ringi';
import { hasChromium, launchChromium } from '../../../test/support/chromium.ts';
import { type Bench, median, milliseconds } from '../bench.ts';
import { Machine } from '../cli.ts';
import { filledRoom } from '../fill.ts';
import { serving } from '../hubs.ts';

/** Enough to fill a page of every view. */
const SMALL = 1000;
/** Each screen, and what it shows once it is drawn. */
const SCREENS = {
  needs: '.message',
  messages: '.thread-card',
  'messages?after=0': '.thread-card',
  'messages?q=findings': '.message',
  work: '.task',
  'work?as=graph': '.empty',
  grants: '.figures',
  members: '.member',
  alarms: '.pairs',
};

/** Runs in the page, and resolves once a frame holds the element. */
const painted = (selector: string, text = ''): string => `new Promise(function look(resolve, reject) {
  if (performance.now() > 60000) return reject(new Error(location.hash + ' never showed ${selector}'));
  const found = [...document.querySelectorAll('main ${selector}')].some((each) => each.textContent.includes('${text}'));
  requestAnimationFrame(() => (found ? resolve() : look(resolve, reject)));
})`;

/** Each gives the milliseconds that it took. */
interface Panel {
  open(screen: string, selector: string): Promise<number>;
  receive(subject: string): Promise<number>;
}

async function panelOn(bench: Bench, messages: number): Promise<Panel> {
  const machine = new Machine(bench);
  await filledRoom(machine, messages);
  const { panel: signIn } = await serving(bench, machine);
  const [browser, hub] = [await launchChromium(machine.folder), await openHub('local', { home: machine.home })];
  bench.defer(() => Promise.all([browser.close(), hub.close()]));
  const page = await browser.newPage();
  await page.goto(signIn);
  const [address] = page.url().split('#');

  const agent = await hub.room('r', 'a');

  async function open(screen: string, selector: string): Promise<number> {
    await page.goto('about:blank');
    await page.goto(`${address}#/local/r/${screen}`, { waitUntil: 'commit' });
    return page.evaluate(`${painted(selector)}.then(() => performance.now())`);
  }
  async function receive(subject: string): Promise<number> {
    await open('messages', SCREENS.messages);
    await page.waitForTimeout(600);
    return milliseconds(() => Promise.all([page.evaluate(painted('.subject', subject)), agent.send({ subject })]));
  }
  return { open, receive };
}

/** The panel in Chromium, from a fresh load to the drawn view. A large room and a small one take turns. */
export default async function panel(bench: Bench): Promise<void> {
  if (!hasChromium()) return;
  const messages = bench.size(100_000);
  const [small, large] = [await panelOn(bench, SMALL), await panelOn(bench, messages)];
  async function compare(what: string, time: (panel: Panel, round: number) => Promise<number>): Promise<void> {
    const [ours, floor]: [number[], number[]] = [[], []];
    for (let round = 0; round < (bench.quick ? 3 : 9); round++) {
      floor.push(await time(small, round));
      ours.push(await time(large, round));
    }
    bench.report(`${what}, ${messages} messages`, {
      value: median(ours) / median(floor),
      unit: `× on ${SMALL}`,
      atMost: 1.5,
      detail: `${median(ours).toFixed(0)} ms against ${median(floor).toFixed(0)}`,
    });
  }
  for (const [screen, selector] of Object.entries(SCREENS))
    await compare(`open ${screen}`, ({ open }) => open(screen, selector));
  await compare('a new message appears', ({ receive }, round) => receive(`News ${round}`));
}
