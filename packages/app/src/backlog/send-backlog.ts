import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { type Change, type Draft, isRingiError, RingiError, type Room, type Written } from '@ringi/core';
import {
  describeFiles,
  messageChange,
  positionOfId,
  rehearse,
  releaseFiles,
  reworded,
  stageDraft,
} from '@ringi/core/internals';
import { filesToAttach } from '../attachments.ts';
import { type DraftInput, diffFile, rolesOf } from '../handlers/sending.ts';
import type { Context } from '../operations/context.ts';
import { usageError } from '../operations/input.ts';
import { userChunks } from '../user-files.ts';
import { Backlog, type BacklogLine } from './backlog.ts';
import { atLine } from './line.ts';
import { Spool } from './spool.ts';

export interface BacklogResult {
  lines: number;
  /** How many were new, or with `dryRun` would be. The others were in the room already. */
  sent: number;
  dryRun: boolean;
  /** In the file's order. */
  ids: string[];
}

const MAX_FILE_BYTES = 256 * 1024 * 1024;
const LARGE_FILE_BYTES = 1024 * 1024;
const LINES_IN_FLIGHT = 1000;
/** The flags that stand for a field that a line leaves out. */
const DEFAULTS = ['to', 'task', 'claimable', 'assign', 'roles', 'grant', 'intent'];

type DraftOf = (line: BacklogLine) => Draft;

async function drafter(context: Context, room: Room, backlog: Backlog): Promise<DraftOf> {
  const patches = new Map<string | boolean, Draft['files']>();
  for (const base of backlog.diffBases) patches.set(base, await diffFile(context, base === true ? '' : base));
  // Every field by name: a spread that gains fields takes V8's slow path.
  return ({ key, fields }) => ({
    key,
    subject: fields.subject ?? '',
    body: fields.body,
    to: fields.to,
    task: fields.task,
    claimable: fields.claimable,
    assign: fields.assign,
    state: fields.state,
    grant: fields.grant,
    private: fields.private,
    intent: fields.intent,
    data: fields.data,
    re: fields.re && idFor(fields.re),
    after: fields.after?.map(idFor),
    roles: rolesOf(fields.roles),
    files: [
      ...(fields.attach ? filesToAttach(fields.attach, context.terminal.cwd, context.app.home.path) : []),
      ...(patches.get(fields.diff ?? false) ?? []),
    ],
  });

  /** A name is a key in this file, else a key that the sender used before, else an id. */
  function idFor(name: string): string {
    const id = room.idOf(name);
    if (backlog.has(name) || positionOfId(room.log.replica.rows, id) !== undefined) return id;
    if (/^[0-9a-f]{4,32}$/i.test(name)) return name;
    throw new RingiError('bad-backlog', `no line has the key ${JSON.stringify(name.slice(0, 80))}.`, {
      hint: '"after" and "re" take the key of a line, in this file or an earlier one, or a message id.',
    });
  }
}

/** People send the file again to add the grant that they forgot, or a fresh one. */
function withGrantHint(error: unknown): unknown {
  if (!isRingiError(error, 'key-reused')) return error;
  const hint = `If only the grant is new, the operator runs \`ringi grant attach <id>\` instead. ${error.hint}`;
  return reworded(error, { hint });
}

/** Tries every line against the rules, writing nothing. Returns how many are new. */
function check(context: Context, room: Room, backlog: Backlog, draftOf: DraftOf): number {
  let [current, checked, fresh] = [0, 0, 0];
  let granted = false;
  function* changes(): Iterable<Change> {
    for (const line of backlog.lines()) {
      current = line.line;
      const draft = draftOf(line);
      const files = describeFiles(draft.files ?? []);
      granted = draft.grant !== undefined;
      yield messageChange(Object.assign(stageDraft(room.log, { ...draft, files: [] }), { files }), room.author);
    }
  }
  // What a long file would make of the room is more than should be held in memory.
  const folder = backlog.size > LINES_IN_FLIGHT ? mkdtempSync(join(tmpdir(), 'ringi-backlog-')) : undefined;
  const scratch = folder === undefined ? undefined : context.app.backends.replica(join(folder, 'rows.db'));
  const tryAll = (): void =>
    room.view((rows) => {
      for (const outcome of rehearse(room.log, room.author, rows, changes(), scratch?.rows)) {
        if (isRingiError(outcome)) throw outcome;
        if (!outcome.repeated) fresh++;
        if (++checked % LINES_IN_FLIGHT === 0) context.caller.progress?.('Checking', checked, backlog.size);
      }
    });
  try {
    // Ctrl-C skips `finally`, and open files need no names. Windows cannot remove these while they are open.
    if (folder && process.platform !== 'win32') rmSync(folder, { recursive: true });
    if (scratch) scratch.transaction(tryAll);
    else tryAll();
    return fresh;
  } catch (error) {
    throw atLine(current, granted ? withGrantHint(error) : error, 'Nothing was sent.');
  } finally {
    scratch?.close();
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}

/** Nothing is queued: sending the file again is how an interrupted import goes on. */
async function write(context: Context, room: Room, backlog: Backlog, draftOf: DraftOf): Promise<number> {
  const send = async (line: BacklogLine): Promise<Written> => {
    const staged = stageDraft(room.log, draftOf(line));
    return room.write(messageChange(staged, room.author)).finally(() => releaseFiles(room.log, staged.files));
  };
  let [done, fresh] = [0, 0];
  const batch: BacklogLine[] = [];
  for (const line of backlog.lines()) {
    if (batch.push(line) < LINES_IN_FLIGHT && done + batch.length < backlog.size) continue;
    const outcomes = await Promise.allSettled(batch.map(send));
    for (const [index, outcome] of outcomes.entries()) {
      if (outcome.status === 'fulfilled') fresh += Number(!outcome.value.repeated);
      else
        throw atLine(
          batch[index]?.line ?? 0,
          outcome.reason,
          'Other lines may be sent; sending the file again adds only the rest.',
        );
    }
    done += batch.splice(0).length;
    context.caller.progress?.('Sending', done, backlog.size);
  }
  return fresh;
}

async function checkAndSend(context: Context, backlog: Backlog, dryRun: boolean): Promise<BacklogResult> {
  const room = await context.room();
  const draftOf = await drafter(context, room, backlog);
  const fresh = check(context, room, backlog, draftOf);
  const sent = dryRun || fresh === 0 ? fresh : await write(context, room, backlog, draftOf);
  return { lines: backlog.size, sent, dryRun, ids: Array.from(backlog.keys(), (key) => room.idOf(key)) };
}

export async function sendBacklog(
  context: Context,
  path: string,
  flags: DraftInput,
  dryRun: boolean,
): Promise<BacklogResult> {
  const stray = Object.keys(flags).find((name) => !DEFAULTS.includes(name));
  if (stray) {
    throw usageError(
      `With --jsonl, "${stray}" belongs in the lines.`,
      `Only --${DEFAULTS.join(', --')} can be given for all.`,
    );
  }
  const spool = new Spool();
  try {
    for await (const chunk of userChunks(context.terminal, path, MAX_FILE_BYTES, 'Send it in parts.'))
      spool.append(chunk);
    // Left to itself, V8 lets a long import's garbage grow to four times what is in use.
    if (spool.length > LARGE_FILE_BYTES) setFlagsFromString('--heap-growing-percent=50');
    return await checkAndSend(context, new Backlog(spool, flags), dryRun);
  } finally {
    spool.close();
  }
}
