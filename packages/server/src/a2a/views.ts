import {
  type Message as A2aMessage,
  type Task as A2aTask,
  type Artifact,
  type Part,
  Role,
  TaskState,
  type TaskStatus,
} from '@a2a-js/sdk';
import type { Message, Profile, Room, Task } from '@ringi/core';
import { getMimeType } from 'hono/utils/mime';

/** A room task with its messages, as one caller sees it. */
export interface Work {
  task: Task;
  /** The first message of its thread. */
  contextId: string;
  messages: Message[];
}

/** Files of one answer travel in it up to this, and past it by their download URL. */
const INLINE_BYTES = 4 * 1024 * 1024;

const part = (content: Part['content'], rest?: Partial<Part>): Part => ({
  content,
  metadata: undefined,
  filename: '',
  mediaType: '',
  ...rest,
});
const textOf = ({ subject, body }: Message): Part =>
  part({ $case: 'text', value: [subject, body].filter(Boolean).join('\n\n') });
const dataOf = ({ data }: Message): Part[] =>
  data === undefined ? [] : [part({ $case: 'data', value: data }, { mediaType: 'application/json' })];
const originOf = ({ from, trust, hop }: Message): Record<string, unknown> => ({ from, trust, hop });

export const awaitsCaller = (state: TaskState): boolean =>
  state !== TaskState.TASK_STATE_SUBMITTED && state !== TaskState.TASK_STATE_WORKING;

/** Turns a room's work into A2A's shapes, for one answer or one stream. */
export class Views {
  readonly #room: Room;
  readonly #profile: Profile;
  readonly #filesUrl: string;
  #inlineLeft = INLINE_BYTES;

  constructor(room: Room, serverUrl: string) {
    this.#room = room;
    this.#profile = room.info().profile;
    this.#filesUrl = `${serverUrl}/v1/files`;
  }

  contextOf({ id }: Task): string {
    return this.#room.messages.threadStart(id).id;
  }

  /** A thread that several of them share is read once. */
  works(tasks: Task[]): Work[] {
    const threads = new Map<string, Message[]>();
    return tasks.map((task) => {
      const contextId = this.contextOf(task);
      const thread = threads.get(contextId) ?? this.#room.messages.thread(contextId);
      threads.set(contextId, thread);
      return { task, contextId, messages: thread.filter((each) => each.task === task.id && each.private !== 'hidden') };
    });
  }

  /** Any profile maps onto A2A's states by what it declares: initial, waiting, done and terminal. */
  state(task: Task): TaskState {
    const { me, messages } = this.#room;
    if (task.done) return TaskState.TASK_STATE_COMPLETED;
    if (task.final && task.state === 'rejected') return TaskState.TASK_STATE_REJECTED;
    if (task.final)
      return messages.get(task.changedBy).from === me ? TaskState.TASK_STATE_CANCELED : TaskState.TASK_STATE_FAILED;
    // Only the assignee can move work on, so it rests in the waiting state for a while after the caller has answered.
    if (task.state === this.#profile.waiting && !this.#isAnswered(task)) return TaskState.TASK_STATE_INPUT_REQUIRED;
    return task.state === this.#profile.initial ? TaskState.TASK_STATE_SUBMITTED : TaskState.TASK_STATE_WORKING;
  }

  status(work: Work): TaskStatus {
    const last = work.messages.at(-1);
    const message = last && last.from !== this.#room.me ? this.message(work, last) : undefined;
    return { state: this.state(work.task), message, timestamp: work.task.changed };
  }

  message({ task, contextId }: Work, message: Message): A2aMessage {
    return {
      messageId: message.id,
      contextId,
      taskId: task.id,
      role: message.from === this.#room.me ? Role.ROLE_USER : Role.ROLE_AGENT,
      parts: [textOf(message), ...dataOf(message), ...message.files.map(({ path }) => this.#link(message, path))],
      metadata: originOf(message),
      extensions: [],
      referenceTaskIds: [],
    };
  }

  /** Another member's files and data; or, where the message that finishes the work has neither, its text. */
  async artifact(message: Message): Promise<Artifact | undefined> {
    if (message.from === this.#room.me) return undefined;
    const parts: Part[] = [];
    for (const file of message.files) parts.push(await this.#file(message, file));
    parts.push(...dataOf(message));
    if (parts.length === 0 && this.#profile.done.includes(message.state ?? '')) parts.push(textOf(message));
    if (parts.length === 0) return undefined;
    const { id: artifactId, subject: name, body: description } = message;
    return { artifactId, name, description, parts, metadata: originOf(message), extensions: [] };
  }

  async task(work: Work, options: { historyLength?: number; artifacts?: boolean } = {}): Promise<A2aTask> {
    const { task, contextId, messages } = work;
    const { historyLength = messages.length } = options;
    const artifacts: Artifact[] = [];
    for (const message of options.artifacts === false ? [] : messages) {
      const artifact = await this.artifact(message);
      if (artifact) artifacts.push(artifact);
    }
    const history = messages
      .slice(Math.max(0, messages.length - historyLength))
      .map((each) => this.message(work, each));
    return { id: task.id, contextId, status: this.status(work), artifacts, history, metadata: { state: task.state } };
  }

  #isAnswered({ id, changedAt }: Task): boolean {
    const since = this.#room.messages.threadPage(id, { after: changedAt - 1, limit: 0 });
    return since.some(({ task, from }) => task === id && from === this.#room.me);
  }

  #link({ id }: Message, path: string): Part {
    const value = `${this.#filesUrl}/${id}/${Buffer.from(path).toString().split('/').map(encodeURIComponent).join('/')}`;
    return part(
      { $case: 'url', value },
      { filename: path, mediaType: getMimeType(path) ?? 'application/octet-stream' },
    );
  }

  async #file(message: Message, { path, size }: Message['files'][number]): Promise<Part> {
    const link = this.#link(message, path);
    if (size > this.#inlineLeft) return link;
    this.#inlineLeft -= size;
    return { ...link, content: { $case: 'raw', value: Buffer.from(await this.#room.messages.file(message.id, path)) } };
  }
}
