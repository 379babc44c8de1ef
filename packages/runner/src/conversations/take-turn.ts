import { setLens } from '@ringi/app/lenses';
import { MEMORY_CHARS } from '@ringi/app/minds';
import { type Draft, EVERYONE, isRingiError, LIMITS, RingiError, type Room, type Run, type Sent } from '@ringi/core';
import { oneLine } from '@ringi/core/internals';
import { type ReservedTurnOptions, spendRun } from '../turns/reserved.ts';
import type { TurnResult } from '../turns/turn.ts';
import type { Call } from './agenda.ts';
import { parseReply, type Reply } from './directive.ts';
import { type Minutes, TURN_INTENT, type TurnData } from './minutes.ts';
import type { Speaker } from './speaker.ts';
import type { Role } from './strategy.ts';

const BODY_BYTES = LIMITS.textBytes - 1024;

const HEADINGS: Record<Role, string> = {
  speak: '',
  moderate: 'moderation',
  manage: 'plan',
  work: 'task result',
  author: 'draft',
  review: 'review',
  synthesize: 'synthesis',
  reflect: 'reflection',
};

const headingOf = (number: number, role: Role): string => [`Turn ${number}`, HEADINGS[role]].filter(Boolean).join(': ');

export interface Floor {
  seat: Room;
  speaker: Speaker;
  call: Call;
  run: Run;
  number: number;
  /** The conversation as the prompt showed it. */
  minutes: Minutes;
}

/** Anything short of a whole new memory keeps the old one. */
function reflect({ speaker, seat }: Floor, { directive }: Reply): string {
  const memory = directive?.action === 'remember' ? directive.memory.trim() : '';
  if (!memory || directive?.action !== 'remember') return 'keeps its memory: it gave no new one';
  if (memory.length > MEMORY_CHARS) return `keeps its memory: the new one is over ${MEMORY_CHARS} characters`;
  try {
    speaker.memory?.replace(memory, { room: seat.name, note: directive.note });
    return 'rewrites its memory';
  } catch (error) {
    // The message may name a path in the home, which the room need not know.
    return `keeps its memory: the new one could not be stored (${(error as { code?: string }).code ?? 'error'})`;
  }
}

async function exhibit({ seat, number }: Floor, lens: unknown): Promise<string> {
  try {
    return `tables the exhibit ${(await setLens(seat, `turn-${number}`, lens)).lens.id}`;
  } catch (error) {
    if (!isRingiError(error)) throw error;
    return `its exhibit was not stored: ${oneLine(error.message, 300)}`;
  }
}

function failureOf({ outcome, exitCode, tail }: TurnResult, role: Role): string {
  if (outcome === 'timeout') return 'ran out of time';
  if (outcome === 'ok') return 'said nothing';
  const cause = role === 'reflect' ? '' : oneLine(tail.trim().split('\n').at(-1) ?? '', 200);
  return [exitCode ? `failed with exit code ${exitCode}` : 'failed', cause].filter(Boolean).join(': ');
}

function wordsOf(text: string): Pick<Draft, 'body' | 'files'> {
  const bytes = Buffer.from(text);
  if (bytes.length <= BODY_BYTES) return { body: text };
  const start = new TextDecoder().decode(bytes.subarray(0, BODY_BYTES), { stream: true });
  return { body: `${start}… (all of it is attached)`, files: [{ path: 'turn.md', bytes }] };
}

/** A work turn answers its task and ends it in the same record, so the ledger never disagrees with the transcript. */
function endOfTask({ seat, call }: Floor, succeeded: boolean): Pick<Draft, 're' | 'state'> {
  if (call.task === undefined) return {};
  const { done, terminal } = seat.info().profile;
  const { final, assignees } = seat.tasks.get(call.task);
  const state = (succeeded ? undefined : terminal.find((each) => !done.includes(each))) ?? done[0];
  return { re: call.task, state: final || !assignees.includes(seat.me) ? undefined : state };
}

/** Carries out what the turn asks for, and words its message. */
async function minute(floor: Floor, result: TurnResult): Promise<Draft> {
  const { run, number, minutes } = floor;
  const { role, direction, sees, retries } = floor.call;
  const reply = parseReply(result.outcome === 'ok' ? result.text : '');
  const spoke = reply.text !== '' || reply.directive !== undefined;
  const outcome =
    result.outcome === 'ok' ? (spoke ? 'ok' : 'empty') : result.outcome === 'timeout' ? 'timeout' : 'failed';
  const data: TurnData = {
    run: run.id,
    role,
    outcome,
    seen: minutes.position,
    direction,
    sees: sees && [...sees],
    retries,
  };
  // A memory belongs to its home. Others may read the room.
  const text = role === 'reflect' ? '' : reply.text;
  if (outcome !== 'ok') data.remark = failureOf(result, role);
  else if (role === 'reflect') data.remark = reflect(floor, reply);
  else if (reply.exhibit !== undefined) data.remark = await exhibit(floor, reply.exhibit);
  if (reply.directive?.action !== 'remember' && role !== 'reflect') data.directive = reply.directive;

  return {
    ...{ subject: headingOf(number, role), ...wordsOf(text), ...endOfTask(floor, outcome === 'ok') },
    ...{ to: [EVERYONE], intent: TURN_INTENT, data: { turn: number, ...data } },
  };
}

/** A turn that ends after a halt is settled, and has no other effect. */
export async function takeTurn(floor: Floor, options: ReservedTurnOptions, stop?: AbortSignal): Promise<void> {
  const { seat, speaker, call, run, number } = floor;
  let sending: Promise<Sent> | undefined;
  await spendRun(seat, speaker.agent, run, { stop, secret: call.role === 'reflect' }, async (scope) => {
    const result = await scope.turn(options);
    if (result.outcome === 'stopped' || seat.runs.haltedSince(run)) return { outcome: 'stopped' };
    // Not awaited until the run is settled, so that the two share an entry: one write less, and no crash between them.
    sending = seat.send(await minute(floor, result), { keep: true });
    sending.catch(() => {});
    return { tail: result.outcome === 'ok' ? '' : result.tail };
  });
  if (!(await sending)?.queued) return;
  throw new RingiError('store-unreachable', `The store did not take turn ${number}, which waits in the outbox.`, {
    kind: 'unreachable',
    hint: `Once the store works again: ringi convene resume ${seat.name}`,
  });
}
