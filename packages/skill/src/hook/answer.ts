import { type App, isRunning, type Session, sameSeat, syncInterval, tendRoom } from '@ringi/app';
import { type Message, OPERATOR, type Room } from '@ringi/core';
import { type HookEvent, hookOutput, WAKE_SECONDS } from './formats.ts';
import { type Memory, remember } from './memory.ts';
import { guardNotice, mailNotice, seatNotice } from './notices.ts';

/** Not every host caps continued turns, and none counts wakes. */
const MAX_STREAK = 8;
const DOUBTFUL_REMINDER_MS = 5 * 60_000;
/** How old a remote room may be. Between steps it may be older, since asking its store holds up the turn. */
const FRESH_MS = { step: 30_000, otherwise: 5000 };
const SYNC_DEADLINE_MS = 5000;
const REMOTE_TICK_MS = 1000;
const RECENT_MAIL = 20;

function listeningChat(app: App, handle: string): Session | undefined {
  const session = app.home.sessions.get(handle);
  return session?.kind === 'chat' && !session.stopped ? session : undefined;
}

/** The newest unread mail past `position`, oldest first. */
function mailPast(room: Room, position: number, named: boolean): Message[] {
  const after = Math.max(position, room.inbox.cursor());
  const waiting = room.inbox.unread(after)[named ? 'named' : 'all'];
  return waiting === 0 ? [] : room.inbox.read({ all: true, named, limit: Math.min(waiting, RECENT_MAIL) }).messages;
}

/** Whether new mail that names the agent should start a turn. Each message is judged once. */
function urge(room: Room, memory: Memory, byOperator: boolean): 'go' | 'held' | undefined {
  const mail = mailPast(room, memory.urged, true);
  const newest = mail.at(-1);
  if (!newest || room.runs.halted() || room.info().archived) return undefined;
  memory.urged = newest.position;
  if (byOperator || mail.some(({ from }) => from === OPERATOR)) memory.streak = 0;
  if (memory.streak >= MAX_STREAK) return 'held';
  memory.streak++;
  memory.told = Math.max(memory.told, newest.position);
  return 'go';
}

function needsReminder(memory: Memory, event: HookEvent): boolean {
  if (event.moment === 'start') {
    const turn = event.cursor ? `${event.chat} ${event.generation}` : undefined;
    if (turn && turn === memory.greeted) return false;
    memory.greeted = turn;
  } else if (memory.forgot !== 'surely') {
    if (!memory.forgot || Date.now() - (memory.remindedAt ?? 0) < DOUBTFUL_REMINDER_MS) return false;
  }
  memory.forgot = undefined;
  memory.remindedAt = Date.now();
  return true;
}

function decide(room: Room, session: Session, event: HookEvent, memory: Memory): object | undefined {
  if (event.moment === 'end') {
    const verdict = event.interrupted ? undefined : urge(room, memory, event.byOperator);
    if (verdict === 'go') return hookOutput(event, mailNotice(room, session, event.chat));
    return verdict && !event.cursor ? { systemMessage: guardNotice(MAX_STREAK) } : undefined;
  }
  if (event.byOperator) memory.streak = 0;
  // A turn is under way. A waiter would keep mail from its steps, and Codex would hold it for one more turn.
  if (event.moment !== 'start') delete memory.waiter;
  const remind = needsReminder(memory, event);
  // Between steps only news is worth an interruption. With a prompt or after a lost context, all that is unread is.
  const newest = mailPast(room, remind || event.byOperator ? -1 : memory.told, false).at(-1);
  if (newest) memory.told = newest.position;
  const notices = [remind && seatNotice(room, session, event.chat), newest && mailNotice(room, session, event.chat)];
  return remind || newest ? hookOutput(event, notices.filter(Boolean).join('\n')) : undefined;
}

/** A store that is slow or away must not hold up the turn: the replica then answers. */
async function catchUp(room: Room, freshForMs: number): Promise<void> {
  const tending = tendRoom(room, freshForMs).catch(() => {});
  if (!room.remote) return tending;
  const done = new AbortController();
  await Promise.race([tending, room.log.clock.sleep(SYNC_DEADLINE_MS, done.signal)]);
  done.abort();
}

/** What a joined chat's hook prints, if anything. */
export async function answer(app: App, handle: string, event: HookEvent): Promise<object | undefined> {
  const session = listeningChat(app, handle);
  if (!session) return undefined;
  const room = await app.room(session);
  if (event.moment === 'close') {
    app.home.sessions.retire(handle);
    return void remember(room, handle, (memory) => delete memory.waiter);
  }
  app.home.sessions.touch(handle);
  if (event.moment === 'compact') {
    return void remember(room, handle, (memory) => {
      memory.forgot = event.doubtful ? (memory.forgot ?? 'perhaps') : 'surely';
    });
  }
  await catchUp(room, event.moment === 'step' ? FRESH_MS.step : FRESH_MS.otherwise);
  return room.members.admitted() ? remember(room, handle, (memory) => decide(room, session, event, memory)) : undefined;
}

/** A remote room is asked about no more often than the MCP servers ask, however many chats wait on it. */
async function* news(app: App, room: Room, session: Session, stop: AbortSignal): AsyncIterable<unknown> {
  if (!room.remote) return yield* room.follow(stop);
  while (!stop.aborted) {
    yield await catchUp(room, syncInterval(app, session));
    await room.log.clock.sleep(REMOTE_TICK_MS, stop);
  }
}

/** Resolves with a notice when mail should wake the idle chat, or with none when this waiter is no longer wanted. */
export async function waitForMail(app: App, handle: string, hostPid: number): Promise<string | undefined> {
  const session = listeningChat(app, handle);
  if (!session) return undefined;
  const room = await app.room(session);
  // Each turn's end starts another waiter; the newest takes over.
  remember(room, handle, (memory) => {
    memory.waiter = process.pid;
  });
  for await (const _ of news(app, room, session, AbortSignal.timeout(WAKE_SECONDS * 1000))) {
    const now = listeningChat(app, handle);
    if (!now || !sameSeat(now, session) || !isRunning(hostPid)) break;
    const verdict = remember(room, handle, (memory) => {
      if (memory.waiter !== process.pid) return 'replaced';
      return room.members.admitted() && urge(room, memory, false);
    });
    if (verdict === 'go') return mailNotice(room, session, handle);
    if (verdict === 'replaced') break;
  }
  return undefined;
}
