import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hasChromium } from '../support/chromium.ts';
import { eventually, until } from '../support/waiting.ts';
import { startWatcher } from '../watch/support.ts';
import { button, gone, inChromium, roomWith, shown } from './support.ts';

const latest = async (room) => {
  await room.sync();
  return room.messages.list({ limit: 1 })[0];
};

describe.skipIf(!hasChromium())('the operator, in the panel', () => {
  const { openPanel } = inChromium();

  /** A watcher that may run only under a grant, and a task that it therefore holds. */
  async function heldWork() {
    const seats = await roomWith(['bot']);
    const { id: task } = await seats.room.send({ subject: 'Port the parser', task: true, assign: ['bot'] });
    const exec = `echo "$RINGI_MSGS" | grep -q ${task} || exit 0
      until [ -e go ]; do sleep 0.05; done; ringi agent reply ${task} --state completed -m Ported`;
    const watcher = await startWatcher(seats.operator, 'r/bot', ['--exec', exec, '--require-grant']);
    await until(() => watcher.events('held').length > 0);
    const runs = async () => (await seats.operator.json(['runs'])).runs.filter((run) => run.task === task);
    return { ...seats, task, runs };
  }

  test('approves a proposal: the waiting run starts, and the page follows by itself', async () => {
    const { operator, room, bot, runs } = await heldWork();
    const { page } = await openPanel(operator, 'needs');
    await shown(page.getByText('bot cannot run'));
    // Without its slow tick, the page can only learn of a change from the server's events.
    await page.addInitScript(() => Object.assign(window, { setInterval: () => 0 }));
    await page.reload();
    await shown(page.getByText('bot cannot run'));
    let loads = 0;
    page.on('load', () => loads++);

    const { id } = await bot.decisions.propose({ subject: 'Pay for it', decider: 'operator', budget: { runs: 3 } });
    await button(page, 'Approve').click();
    const dialog = page.getByRole('dialog');
    expect(await dialog.getByLabel('Port the parser').isChecked()).toBe(true);
    expect(await runs()).toEqual([]);
    await button(dialog, 'Approve').click();
    await gone(dialog);
    await gone(page.getByText('Pay for it'));

    await page.getByRole('link', { name: 'Grants' }).click();
    await shown(page.getByText('1 running'));
    await page.getByRole('link', { name: 'Work' }).click();
    await shown(page.getByRole('region', { name: 'input-required' }).getByText('Port the parser'));
    writeFileSync(join(operator.cwd, 'go'), '');
    await shown(page.getByRole('region', { name: 'completed' }).getByText('Port the parser'));
    await room.sync();
    expect(room.decisions.proposal(id).status).toBe('approved');
    expect((await runs())[0].grant).toBe(room.decisions.grants()[0].id);
    expect(loads).toBe(0);
  });

  test('grants a budget to held work, and is told when it has no total', async () => {
    const { operator, room, runs } = await heldWork();
    const { page } = await openPanel(operator, 'needs');
    await button(page, 'Grant a budget').click();
    await button(page, 'Grant').click();
    await shown(page.getByRole('dialog').getByRole('alert'));
    await page.getByLabel('Runs', { exact: true }).fill('2');
    await button(page, 'Grant').click();
    await eventually(runs).toHaveLength(1);
    await room.sync();
    expect(room.decisions.grants()).toMatchObject([{ subject: 'Port the parser', budget: { runs: 2 } }]);
    await gone(page.getByRole('heading', { name: 'Waiting for input or budget' }));
  });

  test('sends a message, a task with a file, and a reply that pays for and then moves the work', async () => {
    const { operator, room, ana } = await roomWith(['ana', 'bo']);
    const { id: grant } = await room.decisions.createGrant({ subject: 'Funds', budget: { runs: 1 } });
    const { page } = await openPanel(operator, 'messages');
    const box = page.getByRole('textbox', { name: 'Message' });
    await box.fill('Hello\n\nSecond **line**');
    await box.press('Control+Enter');
    await shown(page.locator('strong', { hasText: 'line' }));
    expect(await latest(ana)).toMatchObject({
      from: 'operator',
      to: ['all'],
      subject: 'Hello',
      body: 'Second **line**',
    });

    await eventually(() => box.inputValue()).toBe('');
    await box.fill('Read this');
    await page.getByLabel('Add a recipient').selectOption('ana');
    await page.getByLabel('Task', { exact: true }).check();
    const buffer = Buffer.from([0, 255, 10]);
    await page.locator('input[type=file]').setInputFiles({ name: 'a b#.bin', mimeType: 'text/html', buffer });
    await button(page, 'Send').click();
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByLabel('Download a b#.bin').click()]);
    expect(readFileSync(await download.path())).toEqual(buffer);
    const task = await latest(ana);
    expect(task).toMatchObject({ to: ['ana'], kind: 'task' });

    await page.locator('.message-link').last().click();
    const thread = page.getByRole('complementary');
    await thread.getByRole('textbox').click();
    await thread.getByLabel('Grant').selectOption(grant);
    await button(thread, 'Send').click();
    await shown(thread.getByText('This now has a budget'));
    await eventually(() => thread.getByLabel('Grant').inputValue()).toBe('');
    await thread.getByLabel('State').selectOption('canceled');
    await button(thread, 'Send').click();
    await shown(thread.getByText('Moved to canceled'));
    await ana.sync();
    expect(ana.tasks.get(task.id)).toMatchObject({ state: 'canceled', grant });
  });

  test('answers private mail in private, and what is answered or read no longer needs them', async () => {
    const { operator, ana, bo } = await roomWith(['ana', 'bo']);
    await ana.send({ subject: 'Which key?', to: ['operator'], private: true });
    await bo.send({ subject: 'Just so you know', to: ['operator'] });
    const { page } = await openPanel(operator, 'needs');
    await eventually(() => page.title()).toBe('(2) r · ringi');
    await page.getByRole('link', { name: /Answer ana/ }).click();
    await page.getByRole('textbox', { name: 'Reply' }).fill('The blue one');
    await button(page, 'Send').click();
    await eventually(() => page.title()).toBe('(1) r · ringi');
    expect(await latest(ana)).toMatchObject({ subject: 'The blue one', private: 'readable' });
    expect(await latest(bo)).toMatchObject({ subject: '', private: 'hidden' });
    await button(page, 'Mark as read').click();
    await shown(page.getByText('Nothing needs you'));
    expect((await operator.json(['inbox'])).messages).toEqual([]);
  });

  test("answers the agent's question from the task's card, though the task went to everyone", async () => {
    const { operator, room, ana } = await roomWith(['ana']);
    const { id } = await room.send({ subject: 'Pick a colour', claimable: true });
    await ana.tasks.claim(id);
    const question = await ana.reply(id, { subject: 'Red or blue?', state: 'input-required' });
    const { page } = await openPanel(operator, 'work');
    await page.getByRole('link', { name: /Pick a colour/ }).click();
    await page.getByRole('textbox', { name: 'Reply' }).fill('Blue');
    await button(page, 'Send').click();
    await eventually(() => latest(ana)).toMatchObject({ subject: 'Blue', to: ['ana'], re: question.id });
    await page.getByRole('link', { name: 'Needs me' }).click();
    await shown(page.getByRole('heading', { name: 'Needs me' }));
    await gone(page.getByText('Loading…'));
    expect(await page.getByText('Red or blue?').count()).toBe(0);
  });

  test('stamps, rejects, revokes, halts and lifts, each only once confirmed', async () => {
    const { operator, room, ana } = await roomWith(['ana', 'lead']);
    const review = await ana.decisions.propose({ subject: 'Use tabs', decider: 'lead', reviewers: ['operator'] });
    const ask = await ana.decisions.propose({ subject: 'Rewrite it all', decider: 'operator' });
    const { id: grant } = await room.decisions.createGrant({ subject: 'Funds', budget: { runs: 1 } });
    const { page, go } = await openPanel(operator, 'needs');
    const dialog = page.getByRole('dialog');
    async function confirm(opener, closer, note?) {
      await button(page, opener).click();
      if (note) await dialog.getByRole('textbox').fill(note);
      await button(dialog, closer).click();
      await gone(dialog);
      await room.sync();
    }

    const before = room.head();
    await confirm('Reject', 'Cancel');
    await confirm('Halt runs', 'Cancel');
    expect(room.head()).toEqual(before);
    await confirm('Object', 'Stamp', 'Spaces');
    expect(room.decisions.proposal(review.id).stamps).toEqual({ operator: 'object' });
    expect(await latest(room)).toMatchObject({ subject: 'Spaces' });
    await gone(page.getByText('Use tabs'));
    await confirm('Reject', 'Reject');
    expect(room.decisions.proposal(ask.id).status).toBe('rejected');
    await shown(page.getByText('Nothing needs you'));

    await confirm('Halt runs', 'Halt', 'The bill');
    await shown(page.getByText('This room is halted'));
    await expect(ana.runs.reserve({ host: 'exec' })).rejects.toMatchObject({ code: 'halted' });
    await confirm('Lift the halt', 'Lift');
    expect(room.runs.halted()).toBeUndefined();
    await go('grants');
    await confirm('Revoke', 'Revoke');
    expect(room.decisions.grant(grant).revoked).toBe(true);
  });

  test('keeps what they typed when an answer is lost, and sending again stores it once', async () => {
    const { operator, room } = await roomWith([]);
    const { page } = await openPanel(operator, 'messages');
    const loseAnswer = async (route) => {
      await route.fetch();
      await route.abort();
    };
    await page.route('**/v1/send?*', loseAnswer, { times: 1 });
    await page.getByRole('textbox', { name: 'Message' }).fill('Only once');
    await button(page, 'Send').click();
    await shown(page.getByText('The server does not answer.'));
    await button(page, 'Send').click();
    await eventually(() => page.getByRole('textbox', { name: 'Message' }).inputValue()).toBe('');
    await room.sync();
    expect(room.messages.list()).toMatchObject([{ subject: 'Only once' }]);
  });
});
