// What must hold once the storm is over. `heard` is what callers were told, and `fresh` has folded the log from slot 0.
import { expect } from 'vitest';
import { exclusions } from '../../src/internals.ts';
import { GRANT, GUEST, WORKERS } from './actions.ts';

const repeatsIn = (items) => items.filter((item, index) => items.indexOf(item) !== index);

async function checkMail({ heard, fresh, rooms }) {
  const messages = fresh.messages.list({ limit: 0 });
  const subjects = messages.map(({ subject }) => subject);
  expect(repeatsIn(subjects), 'nothing counts twice').toEqual([]);
  const turnedDown = rooms[GUEST].outbox.list().filter(({ refused }) => refused?.code === 'not-a-member');
  for (const { id, subject, files, queued } of heard.sent) {
    if (queued && !subjects.includes(subject) && turnedDown.some((each) => each.id === id)) continue;
    expect(subjects, 'nothing acknowledged is lost').toContain(subject);
    if (files) expect(String(Buffer.from(await fresh.messages.file(id, 'f'))), 'no file is lost').toBe(subject);
  }
  for (const subject of heard.failed) expect(subjects, 'what failed was not sent').not.toContain(subject);
  for (const { id, to } of messages.filter(({ to }) => WORKERS.includes(to[0]))) {
    expect(heard.shown, 'all mail is shown').toContain(`${to[0]} ${id}`);
  }
}

function checkClaims({ heard, fresh, tasks }) {
  const claims = fresh.messages.events({ limit: 0 }).filter(({ type }) => type === 'claim');
  expect(repeatsIn(claims.map(({ record }) => record.task)), 'a claim has one winner').toEqual([]);
  for (const id of tasks) {
    for (const { agent } of heard.claimed.filter(({ task }) => task === id)) {
      expect(fresh.tasks.get(id).assignees, 'a claim has one winner').toEqual([agent]);
    }
  }
}

function checkGrant({ heard, fresh }) {
  const runs = fresh.runs.list({ limit: 0 });
  const tokens = runs.reduce((sum, { reported }) => sum + (reported.tokens ?? GRANT['run-tokens']), 0);
  expect(runs.length, 'a grant is never exceeded').toBeLessThanOrEqual(GRANT.runs);
  expect(tokens, 'a grant is never exceeded').toBeLessThanOrEqual(GRANT.tokens);
  const ids = runs.map(({ id }) => id);
  for (const id of heard.reserved) expect(ids, 'nothing acknowledged is lost').toContain(id);
}

function checkBoard({ heard, fresh }) {
  expect(repeatsIn(heard.counted), 'a version has one writer').toEqual([]);
  const { value, version } = fresh.board.get('count');
  expect(value ?? 0, 'no update is lost').toBe(version);
  expect(version, 'nothing acknowledged is lost').toBeGreaterThanOrEqual(Math.max(0, ...heard.counted));
}

function checkAgreement({ fresh, rooms }) {
  const everyRow = (room) => JSON.stringify(room.view((rows) => rows.range({ prefix: '' })));
  const rows = everyRow(fresh);
  expect(fresh.view(exclusions), 'honest writers write only what counts').toEqual([]);
  for (const room of Object.values(rooms)) {
    expect([room.head(), room.alarms()], 'all readers agree').toEqual([fresh.head(), []]);
    // After its removal from a sealed room, the guest can fold nothing.
    if (room.me !== GUEST) expect(everyRow(room), 'all readers agree').toBe(rows);
  }
}

function checkSecrecy({ fresh, rooms, sealed }) {
  const gone = fresh.messages.events({ limit: 0 }).find(({ type }) => type === 'remove' || type === 'leave');
  if (!sealed || !gone) return;
  const later = rooms[GUEST].messages.list({ after: gone.position, limit: 0 });
  expect(later, 'who has gone reads nothing newer').toEqual([]);
}

export async function checkPromises(ending) {
  for (const check of [checkMail, checkClaims, checkGrant, checkBoard, checkAgreement, checkSecrecy])
    await check(ending);
}
