import { EVERYONE, isId, OPERATOR } from '../ids.ts';
import { LIMITS } from '../limits.ts';
import { isPublicKey } from '../log/keys.ts';
import type { ReadRows } from '../replica.ts';
import { indexMessage } from '../views/mailboxes.ts';
import { isKeyBox } from './epochs.ts';
import { checkFiles, type FileRef, isFileList, storedDigest } from './files.ts';
import { inheritedHop } from './hops.ts';
import { requireMember } from './members.ts';
import { positionOfId } from './records.ts';
import { type RuleContext, refuse } from './rule.ts';
import {
  fitsBytes,
  isBase64,
  isCount,
  isJson,
  list,
  object,
  optional,
  type Shape,
  type Shaped,
  table,
  text,
} from './shape.ts';
import { at } from './state.ts';

/** What a message says. In a private message all of it is inside `private`. */
export interface Content {
  subject: string;
  body?: string;
  files?: FileRef[];
  intent?: string;
  data?: unknown;
}

export interface PrivateContent {
  boxes: Record<string, string>;
  sealed: string;
}

export interface MessageRow extends Content {
  id: string;
  position: number;
  from: string;
  to: string[];
  /** Whom it also reaches because it changed their work. */
  notified?: string[];
  time: number;
  hop: number;
  /** Absent on an ordinary message. */
  kind?: string;
  re?: string;
  /** The position of its thread's first message, when it is a reply. */
  thread?: number;
  /** The id of the work that it opens or belongs to. */
  task?: string;
  state?: string;
  assign?: string[];
  roles?: Record<string, string>;
  grant?: string;
  claimable?: true;
  after?: string[];
  release?: 'free' | 'failed';
  /** Assigned tasks that waited for nothing but the work that this message finished. */
  unblocked?: string[];
  private?: PrivateContent;
}

export const MESSAGES = 'm/';

export const isIdList: Shape<string[]> = list(isId, LIMITS.members);

export const CONTENT_FIELDS = {
  subject: text(LIMITS.textBytes),
  body: optional(text(LIMITS.textBytes)),
  files: optional(isFileList),
  intent: optional(isId),
  data: optional(isJson),
};

/** The fields of every record that is shown as a message. */
export const POST_FIELDS = {
  ...CONTENT_FIELDS,
  /** The least hop that it counts as, which a run passes on to what it sends. */
  hop: optional(isCount),
  private: optional(object({ boxes: table(isPublicKey, isKeyBox), sealed: isBase64 })),
};

export const messageAt = (rows: ReadRows, position: number): MessageRow | undefined => rows.get(at(MESSAGES, position));

export function findMessage(rows: ReadRows, id: string): MessageRow | undefined {
  const position = positionOfId(rows, id);
  return position === undefined ? undefined : messageAt(rows, position);
}

export const requireMessage = (rows: ReadRows, id: string): MessageRow =>
  findMessage(rows, id) ?? refuse('not-found', `No message ${id} is in this room.`, 'Look up its id with `log`.');

export function checkContent({ subject, body = '', files, data }: Content): void {
  if (!fitsBytes(subject + body, LIMITS.textBytes)) {
    refuse(
      'text-too-long',
      'Subject and body are over the limit of 64 KiB.',
      'Put the long text in a file and --attach it.',
    );
  }
  if (data !== undefined && !fitsBytes(JSON.stringify(data), LIMITS.textBytes)) {
    refuse('data-too-long', 'The data is over the limit of 64 KiB.', 'Put it in a file and --attach it.');
  }
  if (files) checkFiles(files);
}

export type Envelope = Pick<
  MessageRow,
  | 'to'
  | 'notified'
  | 'kind'
  | 'task'
  | 'state'
  | 'assign'
  | 'roles'
  | 'grant'
  | 'claimable'
  | 'after'
  | 'release'
  | 'unblocked'
> & {
  parent?: MessageRow;
};

/** Files a record as a message and delivers it. Its rule sets `posts`. */
export function postMessage(context: RuleContext, post: Shaped<typeof POST_FIELDS>, envelope: Envelope): MessageRow {
  const { rows, id, position, author, time, blobs } = context;
  const { to, parent } = envelope;
  checkContent(post);
  const carried = post.files && new Set(blobs.map((blob) => blob.digest));
  if (post.files?.some((file) => !carried?.has(storedDigest(file)))) {
    refuse('missing-attachment', 'The entry does not carry a file that its message names.', 'Attach it again.');
  }
  if (to.length === 0 || (to.length > 1 && (to.includes(EVERYONE) || new Set(to).size < to.length))) {
    refuse('bad-recipients', 'A message goes to "all", or to members who are each named once.', 'Change --to.');
  }
  if (to[0] !== EVERYONE) for (const recipient of to) requireMember(rows, recipient);

  const message: MessageRow = {
    id,
    position,
    from: author,
    to,
    notified: envelope.notified?.length ? envelope.notified : undefined,
    time,
    hop: author === OPERATOR ? 0 : Math.max(parent ? parent.hop + 1 : 0, post.hop ?? 0, inheritedHop(rows, author)),
    kind: envelope.kind,
    re: parent?.id,
    thread: parent && (parent.thread ?? parent.position),
    task: envelope.task,
    state: envelope.state,
    assign: envelope.assign,
    roles: envelope.roles,
    grant: envelope.grant,
    claimable: envelope.claimable,
    after: envelope.after,
    release: envelope.release,
    unblocked: envelope.unblocked,
    subject: post.subject,
    body: post.body,
    files: post.files,
    intent: post.intent,
    data: post.data,
    private: post.private,
  };
  rows.put(at(MESSAGES, position), message);
  indexMessage(rows, message);
  return message;
}
