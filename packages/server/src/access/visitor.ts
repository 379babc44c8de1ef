import { type App, type Caller, invoke, isStream, type Seat, seatName } from '@ringi/app';
import { OPERATOR, type Room } from '@ringi/core';
import { memberOf, withoutPlace } from '@ringi/core/internals';
import { readBody } from '../http/body.ts';
import { addressOf, type HttpContext } from '../http/context.ts';
import { HttpError } from '../http/errors.ts';
import type { Meter } from '../http/limits.ts';
import { type Token, Tokens } from './tokens.ts';

/** Whoever has shown a credential. */
export interface Visitor {
  /** Names the credential, for metering. */
  id: string;
  caller: Caller;
  /** Throws once the credential is revoked or has expired, or its seat is gone. */
  requireStanding(): void;
}

/** Why the credential no longer counts, if it does not. */
export function refusalOf(visitor: Visitor): unknown {
  try {
    return visitor.requireStanding();
  } catch (error) {
    return error;
  }
}

/**
 * How every call over HTTP is made. Catching up may bring the seat's removal, after which even a refusal could quote the
 * room. A write that was stored is reported all the same.
 */
export const invokeWhile =
  (requireStanding: () => void): typeof invoke =>
  async (app, called, input, caller) => {
    const outcome = await invoke(app, called, input, caller).catch((error: unknown) => {
      requireStanding();
      throw error;
    });
    if (called.readOnly || called.waits) requireStanding();
    const { result } = outcome;
    if (caller.seat && !isStream(result) && result.alarms) result.alarms = result.alarms.map(withoutPlace);
    return outcome;
  };

export type Admit<V extends Visitor = Visitor> = (c: HttpContext) => V | Promise<V>;
export type SeatedVisitor = Visitor & { seat: Seat };

/** The credential may end while the body is on its way, so it is checked again if any of that came later. */
export async function admitWithBody<V extends Visitor>(
  c: HttpContext,
  admit: Admit<V>,
  maxBytes: number,
): Promise<[visitor: V, body: Buffer]> {
  const { incoming } = c.env;
  const { socket } = incoming;
  const arrived = socket.bytesRead;
  const visitor = await admit(c);
  const body = await readBody(incoming, maxBytes);
  if (socket.bytesRead !== arrived) visitor.requireStanding();
  return [visitor, body];
}

const badToken = (): HttpError =>
  new HttpError(
    401,
    'bad-token',
    'That token is unknown, revoked or expired.',
    'The operator can make one: ringi token create <room>/<agent>',
  );

export const otherSeat = (seat: Seat): HttpError =>
  new HttpError(403, 'other-seat', `This token stands for ${seatName(seat)} alone.`, "Use that seat's own token.");

/** A request may say whom it means to act as, and is refused if its token is for someone else. */
function requireOwnSeat(c: HttpContext, seat: Seat): void {
  if (!c.env.incoming.url?.includes('?')) return;
  const names = {
    hub: [seat.hub],
    room: [seat.room.name],
    seat: [`${seat.room.name}/${seat.agent}`, `${seat.hub}:${seat.room.name}/${seat.agent}`],
  };
  for (const [name, own] of Object.entries(names)) {
    if (c.req.queries(name)?.some((typed) => !own.includes(typed.trim().toLowerCase()))) throw otherSeat(seat);
  }
}

/** Admits the holder of a bearer token as that token's seat. `inUse` hears of the seats that are called on. */
export function admitByToken(app: App, meter: Meter, inUse: (room: Room) => void): Admit<SeatedVisitor> {
  const tokens = new Tokens(app.home);

  /** The server reads on after a seat is removed, and keeps its key when the name is admitted anew. */
  function requireSameAdmission(token: Token, room: Room): void {
    const member = memberOf(room.log.replica.rows, room.me);
    if (!member) return;
    if (member.standing !== 'member') room.members.requireAdmitted();
    if (member.since > token.since) throw badToken();
  }

  return async (c) => {
    const [, text] = /^\s*Bearer +(\S+)\s*$/i.exec(c.env.incoming.headers.authorization ?? '') ?? [];
    const token = text === undefined ? undefined : tokens.find(text);
    meter.request(token?.id ?? addressOf(c));
    if (text === undefined)
      throw new HttpError(401, 'no-token', 'This needs a token.', 'Send the header "Authorization: Bearer <token>".');
    if (!token) throw badToken();
    const { id, seat } = token;
    requireOwnSeat(c, seat);
    const room = await app.room(seat);
    requireSameAdmission(token, room);
    inUse(room);
    const requireStanding = (): void => {
      if (!tokens.stands(token)) throw badToken();
      requireSameAdmission(token, room);
    };
    const caller: Caller = { role: seat.agent === OPERATOR ? 'operator' : 'agent', seat };
    return { id, seat, caller, requireStanding };
  };
}
