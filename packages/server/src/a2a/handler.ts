import type {
  Task as A2aTask,
  AgentCard,
  CancelTaskRequest,
  GetTaskRequest,
  ListTasksRequest,
  ListTasksResponse,
  SendMessageRequest,
  StreamResponse,
  SubscribeToTaskRequest,
} from '@a2a-js/sdk';
import { TaskState } from '@a2a-js/sdk';
import {
  PushNotificationNotSupportedError,
  RequestMalformedError,
  TaskNotCancelableError,
  TaskNotFoundError,
  UnsupportedOperationError,
} from '@a2a-js/sdk/errors';
import type { A2ARequestHandler } from '@a2a-js/sdk/server';
import { isRingiError, type Room, type Task } from '@ringi/core';
import { sha256 } from '@ringi/core/internals';
import { asRingiError } from '../http/errors.ts';
import { draftOf } from './draft.ts';
import { asA2aError } from './errors.ts';
import { listTasks } from './listing.ts';
import { awaitsCaller, Views, type Work } from './views.ts';

export interface Call {
  /** The caller's own seat, which becomes the requester. */
  room: Room;
  /** The exposed member. */
  agent: string;
  card: AgentCard;
  serverUrl: string;
  /** Yields whenever the room may have changed, for as long as the caller stays and may read it. */
  follow(): AsyncIterable<unknown>;
  report(error: unknown): void;
}

type Stream = AsyncGenerator<StreamResponse, void, undefined>;

const alreadyFinal = ({ state }: Task): Error => new UnsupportedOperationError(`The task is ${state}, which is final.`);

function requireLength(historyLength: number | undefined): { historyLength?: number } {
  if (historyLength === undefined || historyLength >= 0) return { historyLength };
  throw new RequestMalformedError('"historyLength" must be 0 or more.');
}

const noPush = (): Promise<never> => Promise.reject(new PushNotificationNotSupportedError());

/** One A2A request on a room's tasks. They change in other processes too, so nothing of them is kept here. */
export class RoomHandler implements A2ARequestHandler {
  readonly createTaskPushNotificationConfig = noPush;
  readonly getTaskPushNotificationConfig = noPush;
  readonly listTaskPushNotificationConfigs = noPush;
  readonly deleteTaskPushNotificationConfig = noPush;
  readonly #call: Call;
  readonly #room: Room;
  readonly #views: Views;

  constructor(call: Call) {
    this.#call = call;
    this.#room = call.room;
    this.#views = new Views(call.room, call.serverUrl);
  }

  async getAgentCard(): Promise<AgentCard> {
    return this.#call.card;
  }

  async getAuthenticatedExtendedAgentCard(): Promise<AgentCard> {
    throw new UnsupportedOperationError('This agent has no extended card.');
  }

  sendMessage(request: SendMessageRequest): Promise<A2aTask> {
    return this.#answer(async () => {
      const length = requireLength(request.configuration?.historyLength);
      // Asked for first, so that a caller who may not wait is refused before anything is stored.
      const changes = request.configuration?.returnImmediately ? [] : this.#call.follow();
      const id = await this.#post(request);
      for await (const _ of changes) if (awaitsCaller(this.#views.state(this.#task(id)))) break;
      return this.#views.task(this.#work(id), length);
    });
  }

  sendMessageStream(request: SendMessageRequest): Stream {
    return this.#answerAsStream(async () => {
      const length = requireLength(request.configuration?.historyLength);
      const changes = this.#call.follow();
      const work = this.#work(await this.#post(request));
      // A repeated message may find its task waiting for the caller already.
      return this.#updates(work, awaitsCaller(this.#views.state(work.task)) ? [] : changes, length);
    });
  }

  resubscribe({ id }: SubscribeToTaskRequest): Stream {
    return this.#answerAsStream(async () => {
      const work = this.#work(id);
      if (work.task.final) throw alreadyFinal(work.task);
      return this.#updates(work, this.#call.follow());
    });
  }

  getTask({ id, historyLength }: GetTaskRequest): Promise<A2aTask> {
    return this.#answer(async () => this.#views.task(this.#work(id), requireLength(historyLength)));
  }

  listTasks(request: ListTasksRequest): Promise<ListTasksResponse> {
    return this.#answer(async () => {
      requireLength(request.historyLength);
      return listTasks(this.#room, this.#call.agent, this.#views, request);
    });
  }

  cancelTask({ id }: CancelTaskRequest): Promise<A2aTask> {
    return this.#answer(async () => {
      if (this.#views.state(this.#task(id)) !== TaskState.TASK_STATE_CANCELED) await this.#cancel(id);
      return this.#views.task(this.#work(id));
    });
  }

  #answer<T>(method: () => Promise<T>): Promise<T> {
    return method().catch((error: unknown) => Promise.reject(asA2aError(error, this.#call.report)));
  }

  async *#answerAsStream(method: () => Promise<Stream>): Stream {
    try {
      yield* await method();
    } catch (error) {
      throw asA2aError(error, this.#call.report);
    }
  }

  /** Moves the work to whichever state ends it undone that the profile lets its requester choose. */
  async #cancel(id: string): Promise<void> {
    const { terminal, done } = this.#room.info().profile;
    const endings = terminal.filter((state) => !done.includes(state));
    let why = "The room's profile has no state for it.";
    for (const state of endings.includes('canceled') ? ['canceled'] : endings) {
      try {
        await this.#room.tasks.report({ subject: 'Canceled', re: id, to: [this.#call.agent], state });
        return;
      } catch (error) {
        if (!isRingiError(error) || error.kind !== 'refused') throw error;
        why = asRingiError(error, this.#call.report).message;
      }
    }
    throw new TaskNotCancelableError(why);
  }

  #isOwn({ id, requester }: Task): boolean {
    return requester === this.#room.me && this.#room.messages.get(id).to.join() === this.#call.agent;
  }

  #find(id: string): Task | undefined {
    try {
      const task = this.#room.tasks.get(id);
      return task.id === id && this.#isOwn(task) ? task : undefined;
    } catch (error) {
      if (['bad-id', 'ambiguous-id', 'not-found', 'not-a-task'].some((code) => isRingiError(error, code)))
        return undefined;
      throw error;
    }
  }

  #task(id: string): Task {
    const task = this.#find(id);
    if (!task) throw new TaskNotFoundError('You gave this agent no task with that id.');
    return task;
  }

  #work(id: string): Work {
    return this.#room.view(() => this.#views.works([this.#task(id)])[0] as Work);
  }

  /** Opens a task or adds to one, and returns its id. A repeated `messageId` is stored once. */
  async #post({ message, configuration, metadata }: SendMessageRequest): Promise<string> {
    if (!message?.messageId) throw new RequestMalformedError('A message with a messageId is needed.');
    if (configuration?.taskPushNotificationConfig) return noPush();
    const { agent } = this.#call;
    const { taskId, contextId, messageId } = message;
    const grant = metadata?.grant === undefined ? undefined : String(metadata.grant);
    const draft = { ...draftOf(message), to: [agent], grant, key: `a2a ${agent} ${sha256(messageId)}` };
    if (!taskId) {
      if (contextId && !this.#find(contextId))
        throw new RequestMalformedError('That contextId is not one that this agent gave you. Leave it out to get one.');
      return this.#room.tasks.report({ ...draft, task: true, re: contextId || undefined });
    }
    const work = this.#work(taskId);
    if (contextId && contextId !== work.contextId) throw new RequestMalformedError('That task is in another context.');
    const isRepeat = work.messages.some(({ id }) => id === this.#room.idOf(draft.key));
    if (work.task.final && !isRepeat) throw alreadyFinal(work.task);
    await this.#room.tasks.report({ ...draft, re: taskId });
    return taskId;
  }

  async *#updates(first: Work, changes: AsyncIterable<unknown> | [], length?: { historyLength?: number }): Stream {
    const ids = { taskId: first.task.id, contextId: first.contextId, metadata: undefined };
    yield { payload: { $case: 'task', value: await this.#views.task(first, length) } };
    let before = first;
    for await (const _ of changes) {
      const work = this.#work(ids.taskId);
      const news = work.messages.slice(before.messages.length);
      if (news.length === 0 && work.task.state === before.task.state) continue;
      for (const message of news) {
        const artifact = await this.#views.artifact(message);
        if (artifact)
          yield { payload: { $case: 'artifactUpdate', value: { ...ids, artifact, append: false, lastChunk: true } } };
      }
      const status = this.#views.status(work);
      yield { payload: { $case: 'statusUpdate', value: { ...ids, status } } };
      if (awaitsCaller(status.state)) return;
      before = work;
    }
  }
}
