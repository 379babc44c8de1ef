import { type App, type Caller, type Seat, seatName } from '@ringi/app';
import { OPERATOR, type Room } from '@ringi/core';
import { memberOf } from '@ringi/core/internals';
import { addressOf, type HttpContext } from '../http/context.ts';
import { HttpError } from '../http/errors.ts';
import type { Meter } from '../http/limits.ts';
import { type Token, Tokens } from './tokens.ts';

/** Whoever has shown a credential. */
export interface Visitor {
  /** Names the credential, for metering. */
  id: string;
  caller: Caller;
  /** False once the credential is revoked or has expired. */
  stands(): boolean;
}

export type Admit<V extends Visitor = Visitor> = (c: HttpContext) => V | Promise<V>;
export type SeatedVisitor = Visitor & { seat: Seat };

export const badToken = (): HttpError =>
  new HttpError(
    401,
    'bad-token',
    'That token is unknown, revoked or expired.',
    'The operator can make one: ringi token create <room>/<agent>',
  );

export const otherSeat = (seat: Seat): HttpError =>
  new HttpError(403, 'other-seat', `This token stands for ${seatName(seat)} alone.`, "Use that seat's own token.");

const RECHECK_MS = 1000;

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
  const checkedAt = new WeakMap<Token, number>();

  /** The rules refuse a removed seat at once. This also refuses one whose name was admitted anew. */
  async function requireSameAdmission(token: Token): Promise<void> {
    const room = await app.room(token.seat);
    const since = room.view((rows) => memberOf(rows, room.me)?.since);
    if (since !== undefined && since > token.since) throw badToken();
    inUse(room);
    checkedAt.set(token, performance.now());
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
    if (performance.now() - (checkedAt.get(token) ?? -RECHECK_MS) >= RECHECK_MS) await requireSameAdmission(token);
    const caller: Caller = { role: seat.agent === OPERATOR ? 'operator' : 'agent', seat };
    return { id, seat, caller, stands: () => tokens.stands(token) };
  };
}
