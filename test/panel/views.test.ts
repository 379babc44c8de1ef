import { join } from 'node:path';
import axe from 'axe-core';
import Database from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { hasChromium } from '../support/chromium.ts';
import { machine } from '../support/cli.ts';
import { scriptedMinds } from '../support/minds.ts';
import { serve } from '../support/serve.ts';
import { eventually } from '../support/waiting.ts';
import { tellStory } from './story.ts';
import { button, gone, inChromium, roomWith, shown } from './support.ts';

const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

async function expectAccessible(page, where) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ iframes: false }));
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html }) => `${where}: ${id}: ${html.slice(0, 150)}`),
  );
  expect.soft(found).toEqual([]);
}

describe.skipIf(!hasChromium())("the panel's views", () => {
  const { newPage, openPanel } = inChromium();

  async function openStory(at, options?) {
    const { operator, hub } = await roomWith([]);
    const story = await tellStory(hub);
    const panel = await openPanel(operator, at, { room: 'checkout', ...options });
    return { operator, ...story, ...panel };
  }

  test.each([
    ['light, on a desk', { colorScheme: 'light' }],
    ['dark, on a phone', { colorScheme: 'dark', ...PHONE }],
  ])('each shows its facts, passes axe and fits the screen: %s', { timeout: 300_000 }, async (_, options) => {
    const { page, go, bug } = await openStory('', options);
    const refused = [];
    page.on('console', (line) => line.type() === 'error' && refused.push(line.text()));
    const facts = {
      needs: ['$15.00 · 12 runs', 'Should a partial refund return shipping too?'],
      messages: ['The old mock hid the double charge'],
      work: ['input-required 1', 'waits for 2'],
      'work?as=graph': ['After: Document the refund flow; Load-test checkout'],
      grants: ['$7.61 of $25.00', 'Dollars so far $7.61', 'failed, exit 1'],
      conversations: ['No conversations'],
      lenses: ['91.4 %', 'p95 212 ms', 'payments'],
      members: ['Fixing the retry loop', 'src/retry.ts'],
      board: ['"freeze": "Thursday 18:00"'],
      [`alarms?thread=${bug}`]: ['const key = order.id;'],
      alarms: ['No alarms'],
    };
    for (const [view, texts] of Object.entries(facts)) {
      await go(view);
      for (const text of texts) await shown(page.getByText(text));
      await expectAccessible(page, view);
      const overflowing = await page
        .locator('html, .scroller:not(.graph-scroller), .thread-messages')
        .evaluateAll((all) => all.filter((each) => each.scrollWidth > each.clientWidth).length);
      expect(overflowing, view).toBe(0);
    }
    await go('needs');
    await button(page, 'Approve').click();
    await shown(page.getByRole('dialog'));
    await expectAccessible(page, 'dialog');
    expect(refused).toEqual([]);
  });

  test('a large graph opens at the work that is left', async () => {
    const { operator, room } = await roomWith([]);
    const ids = [];
    for (let step = 0; step < 30; step++)
      ids.push((await room.send({ subject: `Step ${step}.`, task: true, assign: ['operator'], after: ids })).id);
    for (const id of ids.slice(0, 20)) await room.reply(id, { subject: 'Done', state: 'completed' });
    const { page } = await openPanel(operator, 'work?as=graph');
    const { x, width } = await page.getByTitle('Step 20.').boundingBox();
    expect(x).toBeGreaterThan(0);
    expect(x + width).toBeLessThan(page.viewportSize().width);
    expect(await page.locator('.graph > svg path').count()).toBe(29);
  });

  test('a phone reaches the views that do not fit its bar', async () => {
    const { page } = await openStory('', PHONE);
    await button(page, 'More').tap();
    await page.getByRole('link', { name: 'Alarms' }).tap();
    await button(page, 'Verify the whole log').tap();
    await shown(page.getByText('Verified.'));
  });

  test('the keyboard alone reads, answers, searches and switches rooms, and no draft is lost', async () => {
    const { page, room, proposal } = await openStory('');
    const { keyboard } = page;
    const focused = (selector) => shown(page.locator(`${selector}:focus`));
    await shown(page.getByText('you decide'));
    await keyboard.press('j');
    await keyboard.press('Enter');
    await shown(page.getByRole('textbox', { name: 'Reply' }));
    await keyboard.press('c');
    await keyboard.type('Why 20?');
    await keyboard.press('Control+Enter');
    await eventually(() => page.getByRole('textbox', { name: 'Reply' }).inputValue()).toBe('');
    await room.sync();
    expect(room.messages.list({ limit: 1 })).toMatchObject([{ subject: 'Why 20?', re: proposal, to: ['codex'] }]);
    await keyboard.press('Escape');
    await keyboard.press('Escape');
    await focused('main .message-link');

    await keyboard.press('c');
    await focused('main textarea');
    await keyboard.type('Half a thought');
    await keyboard.press('Escape');
    await keyboard.press('/');
    await keyboard.type('idempot\n');
    await eventually(() => page.locator('main .subject').allInnerTexts()).toEqual([
      'Each retry made a new idempotency key',
    ]);
    await keyboard.press('Escape');
    for (const name of ['r', 'checkout']) {
      await keyboard.press('r');
      await focused('dialog input');
      await keyboard.type(`local:${name}`);
      await eventually(() => page.locator('dialog a').count()).toBe(1);
      await keyboard.press('Enter');
      await eventually(() => page.title()).toMatch(new RegExp(`\\b${name} · ringi`));
    }
    await keyboard.press('2');
    expect(await page.getByRole('textbox', { name: 'Message' }).inputValue()).toBe('Half a thought');
  });

  test('a long room comes in pages, and holds still but stays true while it is read', async () => {
    const { operator, room, ana } = await roomWith(['ana']);
    await Promise.all(Array.from({ length: 120 }, (_, n) => ana.send({ subject: `Note ${n}` })));
    const { id } = await room.send({ subject: 'Note of work', task: true, assign: ['ana'] });
    const { page } = await openPanel(operator, 'messages');
    const notes = () => page.locator('.subject').allInnerTexts();
    const seen = [];
    for (const first of ['Note 71', 'Note 21', 'Note 0']) {
      await eventually(async () => (await notes())[0]).toBe(first);
      seen.unshift(...(await notes()));
      if (first !== 'Note 0') await page.getByRole('link', { name: 'Earlier messages' }).click();
    }
    expect(seen).toEqual([...Array.from({ length: 120 }, (_, n) => `Note ${n}`), 'Note of work']);

    await button(page, 'Latest messages').click();
    await shown(page.getByText('Note of work'));
    const pinned = page.waitForRequest((request) => /"before":\d/.test(request.postData() ?? ''));
    await page.getByText('Note 80').scrollIntoViewIfNeeded();
    await pinned;
    await ana.reply(id, { subject: 'Newest', state: 'working' });
    await shown(page.getByText('working', { exact: true }));
    expect(await notes()).toEqual(seen.slice(71));
    await button(page, 'New messages').click();
    await shown(page.getByText('Newest'));
  });

  test('a conversation is shown live, takes an interjection, and ends with its conclusion and exhibit', async () => {
    const { operator } = await roomWith([]);
    const exhibit = { title: 'Options', blocks: [{ type: 'table', columns: ['Option'], rows: [['A queue']] }] };
    const close = { action: 'conclude', dissent: [{ by: 'bo', point: 'It costs more' }], exhibit };
    const minds = await scriptedMinds(operator, ['ada', 'bo'], {
      'turn.2': 'await second; echo "bo objects"',
      'role.synthesize': `echo 'Queue them.'; echo '${JSON.stringify(close)}'`,
    });
    const { page } = await openPanel(operator, 'conversations');
    await shown(page.getByText('No conversations'));
    operator.start(['convene', '-m', 'Queue or not?', '--with', 'ada,bo', '--turns', '3', '--no-reflect', '--yes']);
    await page.getByRole('link', { name: /Queue or not/ }).click();
    for (const text of ['ada says 1', 'is speaking…']) await shown(page.getByText(text));
    await page.getByRole('textbox').fill('Leave cost aside');
    await button(page, 'Send').click();
    await shown(page.locator('.transcript').getByText('Leave cost aside'));
    minds.write('second');
    for (const text of ['bo objects', 'bo: It costs more', 'A queue']) await shown(page.getByText(text));
    expect(minds.read('prompt.ada.synthesize') + minds.read('prompt.bo.synthesize')).toContain('Leave cost aside');
    await expectAccessible(page, 'conversation');
  });

  test("a member's machine follows a sealed room on a shared store, and offers no action", async () => {
    const [root, other] = [machine(), machine()];
    const ana = other.chat('ana');
    await root.json(['hub', 'create', 'team', '--url', `sqlite:${join(root.folder, 'team.db')}`]);
    await root.json(['room', 'create', 'r', '--sealed']);
    await ana.json(['join', (await root.json(['room', 'invite', '--as', 'ana'])).invitation]);
    const { page } = await openPanel(other, 'messages', { hub: 'team' });
    await shown(page.getByText('You can only read here.'));
    await ana.json(['agent', 'propose', '-m', 'More runs', '--decider', 'operator']);
    await root.json(['send', '-m', 'From afar']);
    for (const text of ['More runs', 'From afar']) await shown(page.getByText(text));
    expect(await page.getByRole('button', { name: /Approve|Halt|Send/ }).count()).toBe(0);
  });

  test('with no room yet, it opens the first one that is made', async () => {
    const operator = machine();
    const page = await newPage();
    await page.goto((await serve(operator)).panel);
    await shown(page.getByText('No rooms yet'));
    await operator.json(['room', 'create', 'first']);
    await shown(page.getByText('Nothing needs you'));
    await eventually(() => page.title()).toBe('first · ringi');
  });

  test('an alarm stands above every view', async () => {
    const { operator, room } = await roomWith([]);
    const { page } = await openPanel(operator, 'board');
    await shown(page.getByText('The board is empty'));
    await room.send({ subject: 'Soon gone from the store' });
    await page.getByRole('link', { name: 'Messages' }).click();
    await shown(page.getByText('Soon gone from the store'));
    const store = new Database(join(operator.home, 'hubs/local/store.db'));
    store.prepare('DELETE FROM entries WHERE log = ? AND slot = ?').run(room.log.name, room.head().slot);
    store.close();
    await shown(page.getByRole('alert').getByText('ALARM'));
    await page.getByRole('link', { name: 'Alarms' }).click();
    await shown(page.getByText('This log is not sound'));
    await eventually(() => page.title()).toMatch(/^ALARM/);
  });

  test('a page says when its server has gone, and when the one that is back needs a new sign-in', async () => {
    const { page, server, operator } = await openStory('');
    await shown(page.getByText('Live', { exact: true }));
    // The view is fetched after the sidebar, and only what was drawn can stay.
    await shown(page.getByText('you decide'));
    server.child.kill();
    await server.done;
    await shown(page.getByText('The server does not answer.'));
    await shown(page.getByText('you decide'));
    await serve(operator, [], server.port);
    await shown(page.getByText('You are not signed in'));
    await gone(page.getByText('Live', { exact: true }));
  });
});
