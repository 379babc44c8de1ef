import { randomBytes } from 'node:crypto';
import { CONVENE_INTENT } from '@ringi/app/lenses';
import { type Hub, isRingiError, RingiError, type Room, type Run } from '@ringi/core';
import { toAgentId } from '@ringi/core/internals';
import { requireDollarMeter, requireInstalled } from '../turns/agent.ts';
import { Guard } from '../turns/guard.ts';
import { planFor } from '../turns/reserved.ts';
import { type Call, type Move, nextMove } from './agenda.ts';
import { type Conversation, conversationOf } from './conversation.ts';
import { CLOSE_INTENT, GRANT_SUBJECT, type Minutes, minutesOf } from './minutes.ts';
import { type ConversationRequest, type Plan, planConversation } from './plan.ts';
import { promptFor } from './prompt.ts';
import type { Speaker } from './speaker.ts';
import { strategyNamed } from './strategies/index.ts';
import type { Strategy } from './strategy.ts';
import { type Floor, takeTurn } from './take-turn.ts';

const GRANT_KEY = 'convene/grant';
const REFLECTION_SECONDS = 180;

export interface DriveOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  /** The ringi home, for commands that call `ringi agent`. */
  home?: string;
  /** The handle that a speaker's command gets as `RINGI_SESSION`. */
  sessionOf?(speaker: string): string;
  /** Ends the running turns and leaves the conversation open, to be resumed. */
  stop?: AbortSignal;
  /** Called before each step, and as each of several turns at once ends. */
  onChange?(conversation: Conversation): void;
}

export type Cast = Pick<ConversationRequest, 'speakers' | 'moderator' | 'strategy'>;

export const castOf = ({ speakers, moderator }: Cast): Speaker[] => [...speakers, ...(moderator ? [moderator] : [])];

/** Throws unless this speaker can start here, and be metered as the budget needs. */
export function requireReady({ agent }: Speaker, budget: Plan['budget'], env: NodeJS.ProcessEnv = process.env): void {
  requireInstalled(agent, env);
  if (budget.usd !== undefined) requireDollarMeter(agent);
}

/** Makes the room with its question and its grant. Its default name says nothing that a sealed room would hide. */
export async function openConversation(hub: Hub, plan: Plan, name?: string): Promise<Room> {
  const { subject, body, budget, summary: _, ...terms } = plan;
  const room = await hub.createRoom(name ?? `talk-${randomBytes(3).toString('hex')}`);
  await room.tasks.report({ subject, body, intent: CONVENE_INTENT, data: { ...terms, grant: room.idOf(GRANT_KEY) } });
  await room.decisions.createGrant({ subject: GRANT_SUBJECT, budget, key: GRANT_KEY });
  return room;
}

class Driver {
  readonly #room: Room;
  readonly #strategy: Strategy;
  readonly #options: DriveOptions;
  readonly guard = new Guard();
  readonly #seats = new Map<string, { seat: Room; speaker: Speaker }>();

  constructor(room: Room, strategy: Strategy, options: DriveOptions) {
    this.#room = room;
    this.#strategy = strategy;
    this.#options = options;
  }

  /** Sends what an earlier driver left queued, and closes its open runs, which stay charged. */
  async seat(hub: Hub, speaker: Speaker): Promise<void> {
    const seat = await hub.join(this.#room.name, speaker.name);
    this.#seats.set(seat.me, { seat, speaker });
    await seat.outbox.flush();
    await seat.runs.flush();
    const left = seat.runs.latestOf(seat.me);
    if (left?.seconds !== null) return;
    const millis = Math.max(0, Math.min(Date.now(), Date.parse(left.deadline)) - Date.parse(left.started));
    await seat.runs.settle(left.id, { outcome: 'stopped', millis, tail: 'Its driver ended before it was settled.' });
  }

  /** Every move writes, and a write catches up, so each look at the room is fresh. */
  async drive(): Promise<void> {
    while (!this.#options.stop?.aborted) {
      const minutes = minutesOf(this.#room);
      const move = minutes.halt || minutes.grant.revoked ? undefined : nextMove(minutes, this.#strategy);
      const speaking = move?.action === 'speak' ? move.calls.map(({ speaker }) => speaker) : [];
      this.#options.onChange?.({ ...conversationOf(this.#room, minutes), speaking });
      if (!move) return;
      await this.#make(move, minutes).catch((error: unknown) => {
        // The next look at the room finds the same.
        if (!isRingiError(error, 'halted') && !isRingiError(error, 'grant-revoked')) throw error;
      });
    }
  }

  async #make(move: Move, minutes: Minutes): Promise<void> {
    const room = this.#room;
    if (move.action === 'speak') {
      await this.#hear(move.calls, minutes);
    } else if (move.action === 'assign') {
      const { seat } = this.#seated(move.by);
      await Promise.all(
        move.tasks.map(({ text, assignee }) => seat.tasks.report({ subject: text, task: true, assign: [assignee] })),
      );
    } else if (move.action === 'close') {
      await room.tasks.report({ subject: 'The discussion is closed', body: move.reason, intent: CLOSE_INTENT });
    } else {
      await room.decisions.decide(minutes.grant.id, 'revoked', { subject: 'The conversation is over' });
    }
  }

  async #hear(calls: readonly Call[], minutes: Minutes): Promise<void> {
    const releases: (() => void)[] = [];
    try {
      // Taken in one order, so that two conversations cannot wait for each other.
      const reflecting = calls.filter(({ role }) => role === 'reflect').map(({ speaker }) => speaker);
      for (const name of reflecting.sort()) {
        const release = await this.#seated(name).speaker.memory?.hold?.(this.#options.stop);
        if (release) releases.push(release);
      }
      if (this.#options.stop?.aborted) return;
      const floors = await this.#reserve(calls, minutes);
      const results = await Promise.allSettled(
        floors.map(async (floor) => {
          await this.#take(floor);
          if (floors.length > 1) this.#options.onChange?.(conversationOf(this.#room));
        }),
      );
      for (const result of results) if (result.status === 'rejected') throw result.reason;
    } finally {
      for (const release of releases) release();
    }
  }

  /** Reserves as many of the calls as the ledger takes. The agenda asks for the rest again. */
  async #reserve(calls: readonly Call[], minutes: Minutes): Promise<Floor[]> {
    const floors: Floor[] = [];
    for (const call of calls) {
      const { seat, speaker } = this.#seated(call.speaker);
      const seconds = call.role === 'reflect' ? REFLECTION_SECONDS : undefined;
      try {
        const request = { grant: minutes.grant.id, task: call.task, seconds };
        const run = (await seat.runs.reserve(planFor(speaker.agent, () => request))) as Run;
        floors.push({ seat, speaker, call, run, minutes, number: minutes.runs.length + floors.length + 1 });
      } catch (error) {
        if (floors.length === 0) throw error;
        break;
      }
    }
    return floors;
  }

  async #take(floor: Floor): Promise<void> {
    const { speaker, call, minutes, number } = floor;
    const { cwd, env, home, sessionOf, stop } = this.#options;
    const heard = [minutes.question, ...minutes.turns.map(({ message }) => message)];
    const variables = {
      RINGI_SPEAKER: call.speaker,
      RINGI_ROLE: call.role,
      RINGI_TURN: String(number),
      RINGI_MSGS: heard.map(({ id }) => id).join(' '),
      ...(sessionOf && { RINGI_SESSION: sessionOf(call.speaker) }),
    };
    const prompt = promptFor(speaker, call, minutes, this.#strategy);
    await takeTurn(floor, { prompt, access: 'read', cwd, env, home, variables, guard: this.guard }, stop);
  }

  #seated(name: string): { seat: Room; speaker: Speaker } {
    return this.#seats.get(name) as { seat: Room; speaker: Speaker };
  }
}

/**
 * Carries a conversation on from wherever its log stands, until it ends, is halted or is stopped. `room` is the
 * operator's handle. Run one driver a room at a time: a second would take the first one's open turn for a lost one.
 */
export async function driveConversation(
  hub: Hub,
  room: Room,
  cast: Cast,
  options: DriveOptions = {},
): Promise<Conversation> {
  await room.sync();
  const { terms, grant } = minutesOf(room);
  const driver = new Driver(room, cast.strategy ?? strategyNamed(terms.strategy), options);
  for (const { name } of grant.revoked ? [] : [...terms.speakers, ...(terms.moderator ? [terms.moderator] : [])]) {
    const speaker = castOf(cast).find((each) => toAgentId(each.name) === name);
    if (!speaker)
      throw new RingiError('no-speaker', `This conversation needs ${name}.`, { hint: 'Pass that speaker.' });
    requireReady(speaker, grant.budget, options.env);
    await driver.seat(hub, speaker);
  }
  await driver.drive().finally(() => driver.guard.close());
  return conversationOf(room);
}

/** Holds a whole conversation in a fresh room. It pays for turns at once: `planConversation` is the dry run. */
export async function convene(
  hub: Hub,
  request: ConversationRequest & { name?: string },
  options: DriveOptions = {},
): Promise<Conversation> {
  const plan = planConversation(request);
  for (const speaker of castOf(request)) requireReady(speaker, plan.budget, options.env);
  return driveConversation(hub, await openConversation(hub, plan, request.name), request, options);
}
