import { type App, type Caller, type Operation, type Seat, usageError } from '@ringi/app';
import { OPERATOR } from '@ringi/core';

export interface Identity {
  /** Acts for this seat alone. */
  seat?: Seat;
  /** The chat that started the server, if its environment says. */
  session?: string;
  /** The user chose `session`, so it outranks a host's ids, as on the command line. */
  pinned?: boolean;
  /** Where relative paths start, if the client is on this machine. */
  cwd?: string;
  hub?: string;
  room?: string;
  /** Also offers the operator's commands, and a chat that is not joined acts as the operator. */
  operator?: boolean;
}

function text(name: string, value: unknown): string | undefined {
  if (value === undefined || value === null || typeof value === 'string') return value?.trim() || undefined;
  throw usageError(`"${name}" must be text.`, 'Pass it as it was given to you.');
}

/** The explicit argument, else the id that Codex or OpenCode sends with each call, else the server's own chat. */
function sessionOf(identity: Identity, typed: unknown, meta: Record<string, unknown> = {}): string | undefined {
  const sent = [meta.threadId, meta.sessionID].find((id): id is string => typeof id === 'string' && id !== '');
  return text('session', typed) ?? (identity.pinned ? (identity.session ?? sent) : (sent ?? identity.session));
}

/** Splits a call's arguments into who is calling and the operation's own input. */
export function callerOf(
  app: App,
  identity: Identity,
  operation: Operation,
  given: Record<string, unknown>,
  meta?: Record<string, unknown>,
): { caller: Caller; input: Record<string, unknown> } {
  const { seat, operator } = identity;
  if (seat) return { caller: { role: seat.agent === OPERATOR ? 'operator' : 'agent', seat }, input: given };
  const { session: typed, ...input } = given;
  const session = sessionOf(identity, typed, meta);
  // A mistyped handle must fail, not speak as the operator.
  const speaksForOperator =
    operator &&
    operation.access === 'member' &&
    !text('session', typed) &&
    !(session && app.home.sessions.get(session));
  if (operation.access !== 'operator' && !speaksForOperator) return { caller: { role: 'agent', session }, input };
  const caller: Caller = { role: 'operator', session };
  for (const key of ['hub', 'room'] as const) {
    caller[key] = identity[key];
    if (Object.hasOwn(operation.input, key)) continue;
    caller[key] = text(key, input[key]) ?? identity[key];
    delete input[key];
  }
  return { caller, input };
}
