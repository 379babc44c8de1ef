import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { type Context, type Input, usageError } from '@ringi/app';
import { type Budget, isRingiError, parseBudget, RingiError, type Room, toName } from '@ringi/core';
import { moderatorNamed, speakerFor, speakerNamed, withSessions } from '../casting.ts';
import type { Conversation } from '../conversation.ts';
import { type Cast, castOf, driveConversation, openConversation, requireReady } from '../driver.ts';
import { Lock } from '../locks.ts';
import { GRANT_SUBJECT, minutesOf } from '../minutes.ts';
import type { CONVENE_FIELDS, RUNNING_FIELDS } from '../operations.ts';
import { type ConversationRequest, DEFAULT_TURNS, type Plan, planConversation } from '../plan.ts';
import { strategyNamed } from '../strategies/index.ts';
import { detach } from './detach.ts';
import { conversationRoom, driverLock, type Standing, standingOf } from './following.ts';

export const MAX_AT_ONCE = 6;
const FOLDER_NOTE = 'convene/folder';

export interface DryRun {
  dryRun: true;
  plan: Plan;
  /** Why it could not start as things are. */
  obstacles: string[];
  /** A server starts only the plan that its client has seen. */
  confirm?: string;
}

/** `shown` numbers the turns that the caller has already been given as they happened. */
export interface Held {
  conversation: Standing;
  shown?: number[];
}

/** What has happened since the last report. */
export interface Progress {
  room: string;
  /** Only in the first report. */
  opened?: Conversation;
  turns: Conversation['transcript'];
  interjections: Conversation['interjections'];
  speaking: string[];
}

type Running = Input<typeof RUNNING_FIELDS>;

/** The turns are a total already, so a budget may limit only the single turn. */
const budgetOf = (typed: string, turns: number | undefined): Budget =>
  parseBudget(/\bruns\s*=|^[\s,]*$/i.test(typed) ? typed : `runs=${turns || DEFAULT_TURNS},${typed}`);

function requestOf({ app: { home } }: Context, input: Input<typeof CONVENE_FIELDS>): ConversationRequest {
  const speakers = input.with.map((name) => speakerNamed(home, name));
  return {
    ...{ subject: input.subject, body: input.body, speakers, turns: input.turns },
    ...{ criteria: input.criterion, reflect: !input.noReflect },
    moderator: input.moderator === undefined ? undefined : moderatorNamed(home, input.moderator, speakers),
    strategy: input.strategy === undefined ? undefined : strategyNamed(input.strategy),
    budget: input.budget === undefined ? undefined : budgetOf(input.budget, input.turns),
  };
}

function obstaclesOf({ caller }: Context, cast: Cast, budget: Budget): RingiError[] {
  return castOf(cast).flatMap((speaker) => {
    try {
      requireReady(speaker, budget, caller.terminal?.env);
      return [];
    } catch (error) {
      if (!isRingiError(error)) throw error;
      const { code, kind, message } = error;
      const hint = `${error.hint} Such options belong to \`ringi mind create\`.`;
      return new RingiError(code, `${speaker.name} cannot speak. ${message}`, { kind, hint });
    }
  });
}

async function takePlace({ app }: Context): Promise<() => void> {
  const release = await new Lock(app.home, 'conversations', MAX_AT_ONCE).take();
  if (release) return release;
  throw new RingiError('too-many-conversations', `${MAX_AT_ONCE} conversations are running, which is the limit.`, {
    kind: 'held',
    hint: 'Wait for one, or halt one. See `ringi convene list`.',
  });
}

function reporter({ caller }: Context, shown: Set<number>): (conversation: Conversation) => void {
  let heard: number | undefined;
  return (conversation): void => {
    const { room, transcript, interjections, speaking } = conversation;
    const turns = transcript.filter(({ number }) => !shown.has(number));
    for (const { number } of turns) shown.add(number);
    const opened = heard === undefined ? conversation : undefined;
    const report: Progress = { room, opened, turns, interjections: interjections.slice(heard), speaking };
    if (opened || turns.length + report.interjections.length + speaking.length > 0) caller.interim?.({ ...report });
    heard = interjections.length;
  };
}

/** Only a conversation that came to its end with something said is a success. */
function requireEnded({ room, state, reason, transcript }: Conversation): void {
  const details = { room };
  if (state === 'halted') {
    throw new RingiError('halted', `The conversation ${room} is halted${reason ? `: ${reason}` : ''}.`, {
      ...{ kind: 'held', details },
      hint: `To go on: ringi halt --lift --room ${room} && ringi convene resume ${room}`,
    });
  }
  if (state === 'open')
    throw new RingiError('stopped', `The conversation ${room} was stopped.`, {
      details,
      hint: `To go on: ringi convene resume ${room}`,
    });
  if (!transcript.some(({ outcome }) => outcome === 'ok'))
    throw new RingiError('no-answer', `Nobody answered in ${room}.`, {
      details,
      hint: `See what the commands printed: ringi runs --room ${room}`,
    });
}

/** Where the conversation began on this machine: its question and its Minds' commands may name files there. */
function folderOf(room: Room, here: string): string {
  const { replica } = room.log;
  const began = replica.notes.get<string>(FOLDER_NOTE);
  if (began === undefined) replica.transaction(() => replica.notes.put(FOLDER_NOTE, here));
  return began !== undefined && existsSync(began) ? began : here;
}

async function drive(context: Context, room: Room, cast: Cast): Promise<Held> {
  const { app, caller, terminal } = context;
  const release = await driverLock(app.home, room).take();
  if (!release) {
    throw new RingiError('already-driven', `The conversation ${room.name} is running.`, {
      kind: 'conflict',
      hint: `See it with: ringi convene show ${room.name}`,
    });
  }
  const shown = new Set<number>();
  try {
    const agents = castOf(cast).map(({ name }) => name);
    const onChange = caller.interim && reporter(context, shown);
    const options = { cwd: folderOf(room, terminal.cwd), home: app.home.path, stop: caller.stop, onChange };
    const hub = await context.hub();
    const conversation = await withSessions(context, room, agents, (launch) =>
      driveConversation(hub, room, cast, { ...options, ...launch }),
    );
    requireEnded(conversation);
    return { conversation: { ...conversation, driven: false }, shown: onChange && [...shown] };
  } finally {
    release();
  }
}

/** A conversation takes longer than any server's client waits, so there it always runs in the background. */
async function hold(
  bin: string,
  context: Context,
  cast: Cast,
  input: Running,
  open: () => Promise<Room>,
): Promise<Held> {
  const leave = await takePlace(context);
  try {
    const room = await open();
    if (context.caller.terminal && !input.detach) return await drive(context, room, cast);
    leave();
    await detach(bin, context, room);
    await room.sync();
    return { conversation: standingOf(context, room) };
  } finally {
    leave();
  }
}

export async function start(
  bin: string,
  context: Context,
  input: Input<typeof CONVENE_FIELDS>,
): Promise<DryRun | Held> {
  const request = requestOf(context, input);
  const plan = planConversation(request);
  const name = input.name === undefined ? undefined : toName(input.name, 'room name');
  const obstacles = obstaclesOf(context, request, plan.budget);
  const confirm = context.caller.terminal ? undefined : hash('sha256', JSON.stringify(plan)).slice(0, 12);
  if (!input.yes)
    return { dryRun: true, plan, obstacles: obstacles.map(({ message, hint }) => `${message} ${hint}`), confirm };
  if (input.confirm !== confirm) {
    throw usageError(
      'A conversation starts only after a dry run of the same plan.',
      'Call it without "yes", show the operator the plan, and then repeat the call with "yes" and its "confirm".',
    );
  }
  if (obstacles[0]) throw obstacles[0];
  return hold(bin, context, request, input, async () => openConversation(await context.hub(), plan, name));
}

/** The turns stay a total, and the limits on a turn's time and on concurrency carry over. */
function furtherBudget({ room, underfunded, turns, budget }: Conversation, typed: string): Budget {
  if (!underfunded)
    throw usageError(`The budget of ${room} did not run out before its conclusion.`, 'Leave out --budget.');
  const runs = turns.total - turns.used;
  return { 'run-seconds': budget['run-seconds'], concurrency: budget.concurrency, ...budgetOf(typed, runs), runs };
}

export async function resume(
  bin: string,
  context: Context,
  input: Running & { room?: string; budget?: string },
): Promise<Held> {
  const room = await conversationRoom(context, input.room);
  const conversation = standingOf(context, room);
  const budget = input.budget === undefined ? undefined : furtherBudget(conversation, input.budget);
  if (conversation.state === 'ended' && !budget) return { conversation };
  if (conversation.state === 'halted') requireEnded(conversation);
  const { home } = context.app;
  const minutes = minutesOf(room);
  const { speakers, moderator } = minutes.terms;
  const cast = {
    speakers: speakers.map((each) => speakerFor(home, each)),
    moderator: moderator && speakerFor(home, moderator),
  };
  const [obstacle] = obstaclesOf(context, cast, budget ?? conversation.budget);
  if (obstacle) throw obstacle;
  return hold(bin, context, cast, input, async () => {
    const key = `convene/after/${minutes.grant.id}`;
    if (budget) await room.decisions.createGrant({ subject: GRANT_SUBJECT, budget, key });
    return room;
  });
}
