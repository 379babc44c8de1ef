import { RingiError } from '../errors.ts';
import { EVERYONE, toId } from '../ids.ts';
import { LIMITS } from '../limits.ts';
import type { Change, NewRecord } from '../log/change.ts';
import { isBoundedJson } from '../log/entry.ts';
import type { Author } from '../log/entry-draft.ts';
import type { Log } from '../log/log.ts';
import type { ReadRows } from '../replica.ts';
import { isMember, requireMember } from '../rules/members.ts';
import { MAX_DEPENDENCIES, type MessageRecord } from '../rules/messages.ts';
import { type Content, checkContent, findMessage, type MessageRow, requireMessage } from '../rules/posts.ts';
import { resolveId } from '../rules/records.ts';
import { fitsBytes } from '../rules/shape.ts';
import { roomState } from '../rules/state.ts';
import { contentOf } from '../views/message.ts';
import { sealPrivate } from '../views/private.ts';
import { checkFields } from './draft-fields.ts';
import { requireExactNumbers } from './exact-numbers.ts';
import { blobOf, type NewFile, type StagedFiles, stageFiles } from './files.ts';

export interface Draft {
  subject: string;
  body?: string;
  /** By default the assignees; on a reply the answered author; else everyone. */
  to?: readonly string[];
  /** The id of the message that this answers, or a prefix of it. */
  re?: string;
  /** On a reply: to everyone that the answered message was from or to. */
  all?: boolean;
  /** Opens a piece of work. */
  task?: boolean;
  state?: string;
  assign?: readonly string[];
  /** Labels by member, such as `{ claude: 'reviewer' }`. */
  roles?: Readonly<Record<string, string>>;
  grant?: string;
  /** Opens work that any member may claim. */
  claimable?: boolean;
  /** Opens work that cannot be claimed or finished before these tasks are done. */
  after?: readonly string[];
  files?: readonly NewFile[];
  /** Boxes the text and files to the recipients and the sender alone. */
  private?: boolean;
  intent?: string;
  data?: unknown;
  /** Makes sending safe to repeat. */
  key?: string;
  /** The least hop that the message counts as. */
  hop?: number;
}

/** With the fields that `room.tasks` sets. */
export type WorkDraft = Draft & Pick<MessageRecord, 'retries' | 'release' | 'claim'>;

/** Plain JSON, so that it can wait in the outbox. */
export type StagedDraft = Omit<WorkDraft, 'files'> & { files?: StagedFiles };

const MAX_GIVEN_KEY_BYTES = 256;

const usage = (code: string, message: string, hint: string): RingiError =>
  new RingiError(code, message, { kind: 'usage', hint });

const toIds = (typed: readonly string[] | undefined, what: string): string[] | undefined =>
  typed?.length ? [...new Set(typed.map((id) => (id.trim() === '*' ? EVERYONE : toId(id, what))))] : undefined;

function checkKey(key: string | undefined): void {
  if (key === undefined || (key !== '' && fitsBytes(key, MAX_GIVEN_KEY_BYTES) && !key.includes('\n'))) return;
  throw usage('bad-key', `A key is one line of 1 to ${MAX_GIVEN_KEY_BYTES} bytes.`, 'Shorten it.');
}

/** Checks what needs no room, tidies the ids, and copies the files into the replica. */
export function stageDraft(log: Log, draft: WorkDraft): StagedDraft {
  checkFields(draft);
  const { subject, body, data, roles, files } = draft;
  if (!(subject.trim() || body?.trim() || files?.length || data !== undefined)) {
    throw usage('empty-message', 'The message is empty.', 'Give its text with -m, or with -F <file>.');
  }
  if (draft.claimable && draft.private) {
    throw usage('private-claimable', 'Work that any member may claim cannot be private.', 'Assign it instead.');
  }
  checkKey(draft.key);
  if (!isBoundedJson(data, LIMITS.jsonDepth - 1))
    throw usage(
      'bad-json',
      `Data may nest ${LIMITS.jsonDepth - 1} deep, and hold only finite numbers.`,
      'Attach it as a file.',
    );
  checkContent({ subject, body, data });
  if (data !== undefined) requireExactNumbers(data);
  if ((draft.after?.length ?? 0) > MAX_DEPENDENCIES) {
    throw usage('too-many-dependencies', `A task waits for up to ${MAX_DEPENDENCIES} others.`, 'Put tasks in between.');
  }
  const labels = roles && Object.entries(roles).map(([id, label]) => [toId(id, 'agent name'), toId(label, 'role')]);
  // A spread that gains fields takes V8's slow path, which was a fifth of a bulk import.
  return Object.assign({}, draft, {
    task: draft.task || draft.claimable || Boolean(draft.after?.length) || undefined,
    to: toIds(draft.to, 'recipient'),
    assign: toIds(draft.assign, 'assignee'),
    roles: labels?.length ? Object.fromEntries(labels) : undefined,
    state: draft.state === undefined ? undefined : toId(draft.state, 'state'),
    intent: draft.intent === undefined ? undefined : toId(draft.intent, 'intent'),
    files: files?.length ? stageFiles(log, files, draft.private === true || log.view(roomState).epoch > 0) : undefined,
  });
}

function recipientsOf(
  rows: ReadRows,
  draft: StagedDraft,
  parent: MessageRow | undefined,
  me: string,
): readonly string[] {
  const given = draft.to ?? (draft.all ? undefined : draft.assign);
  if (given) return given.includes(EVERYONE) ? [EVERYONE] : given;
  if (!parent) return [EVERYONE];
  if (!draft.all && parent.from !== me) {
    // Work must still be finishable after its requester has gone.
    return (draft.state || draft.release) && !draft.private && !isMember(rows, parent.from)
      ? [EVERYONE]
      : [parent.from];
  }
  if (parent.to[0] === EVERYONE) return [EVERYONE];
  const others = [...new Set([parent.from, ...parent.to, ...(parent.notified ?? [])])].filter(
    (id) => id !== me && isMember(rows, id),
  );
  return others.length > 0 ? others : [me];
}

const contentOfDraft = ({ subject, body, files, intent, data }: StagedDraft): Content => ({
  subject,
  body: body || undefined,
  files: files?.refs,
  intent,
  data,
});

const afterOf = (rows: ReadRows, { after }: StagedDraft): string[] | undefined =>
  after?.length ? [...new Set(after.map((id) => resolveId(rows, id, 'task')))] : undefined;

function composeMessage(rows: ReadRows, draft: StagedDraft, me: string): NewRecord {
  const parent = draft.re === undefined ? undefined : requireMessage(rows, resolveId(rows, draft.re));
  const to = recipientsOf(rows, draft, parent, me);
  const envelope: NewRecord = {
    type: 'message',
    to,
    re: parent?.id,
    opens: draft.task || undefined,
    state: draft.state,
    assign: draft.assign,
    roles: draft.roles,
    grant: draft.grant === undefined ? undefined : resolveId(rows, draft.grant, 'grant'),
    claimable: draft.claimable || undefined,
    after: afterOf(rows, draft),
    retries: draft.retries,
    release: draft.release,
    claim: draft.claim,
    hop: draft.hop || undefined,
  };
  if (!draft.private) return Object.assign(envelope, contentOfDraft(draft));
  if (to[0] === EVERYONE)
    throw usage('private-to-all', 'A private message needs named recipients.', 'Name them with --to.');
  const readers = new Set([me, ...to].map((id) => requireMember(rows, id).publicKey));
  return { ...envelope, subject: '', private: sealPrivate(contentOfDraft(draft), me, readers) };
}

/** Leaves out what staging picks at random, so that the same draft sent twice compares equal. */
const essence = ({ subject, body, files, intent, data }: Content): string =>
  JSON.stringify([subject, body, files?.map(({ path, sha256 }) => [path, sha256]), intent, data]);

function saysTheSame(rows: ReadRows, draft: StagedDraft, id: string, author: Author): boolean {
  const row = findMessage(rows, id);
  const content = row && contentOf(row, author);
  if (!content || essence(content) !== essence(contentOfDraft(draft))) return false;
  const same = (given: unknown, stored: unknown): boolean => JSON.stringify(given) === JSON.stringify(stored);
  const opens = row.task === id;
  return (
    opens === !!draft.task &&
    !!row.private === !!draft.private &&
    row.re === (draft.re && resolveId(rows, draft.re)) &&
    row.grant === (draft.grant && resolveId(rows, draft.grant, 'grant')) &&
    !!row.claimable === !!draft.claimable &&
    same(afterOf(rows, draft), row.after) &&
    same(draft.roles, row.roles) &&
    (draft.state === row.state || ((opens || !!draft.release) && !draft.state)) &&
    (same(draft.assign, row.assign) || (opens && !draft.assign)) &&
    ((!draft.to && !!row.re) || same(recipientsOf(rows, draft, undefined, author.agent), row.to))
  );
}

export const messageChange = (draft: StagedDraft, author: Author): Change => ({
  key: draft.key,
  blobs: draft.files?.refs.map(blobOf),
  compose: ({ rows }): NewRecord[] => [composeMessage(rows, draft, author.agent)],
  matches: (rows, id): boolean => saysTheSame(rows, draft, id, author),
});
