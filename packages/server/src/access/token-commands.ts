import { type Context, findSeat, parseDuration, seatName } from '@ringi/app';
import { OPERATOR, RingiError } from '@ringi/core';
import { memberOf } from '@ringi/core/internals';
import { idOfToken, type Token, Tokens } from './tokens.ts';

export interface TokenSummary {
  id: string;
  seat: string;
  created: string;
  expires: string | null;
}

const summaryOf = ({ id, seat, created, expires }: Token): TokenSummary => ({
  id,
  seat: seatName(seat),
  created,
  expires: expires ?? null,
});

/** A seat that does not exist yet is made here, so this home holds its key and the server can sign for it. */
export async function create(
  context: Context,
  input: { seat: string; expires?: string },
): Promise<TokenSummary & { token: string }> {
  const { app } = context;
  const lifetime = input.expires === undefined ? undefined : parseDuration(input.expires, '--expires');
  const seat = await findSeat(app, input.seat, context.hubName());
  const hub = await app.hub(seat.hub);
  const room = await (seat.agent === OPERATOR ? hub.room(seat.room.name) : hub.join(seat.room.name, seat.agent));
  room.members.requireAdmitted();
  const { token, text } = new Tokens(app.home).create({
    seat: { ...seat, room: { name: room.name, id: room.id } },
    since: room.view((rows) => memberOf(rows, room.me)?.since ?? 0),
    expires: lifetime === undefined ? undefined : new Date(Date.now() + lifetime).toISOString(),
  });
  return { ...summaryOf(token), token: text };
}

export function list({ app }: Context): { tokens: TokenSummary[] } {
  const tokens = new Tokens(app.home);
  const all = tokens.ids().flatMap((id) => tokens.get(id) ?? []);
  return { tokens: all.sort((a, b) => a.created.localeCompare(b.created)).map(summaryOf) };
}

/** Takes an id, a prefix of one, or the token itself. */
export function revoke({ app }: Context, input: { id: string }): { id: string; revoked: true } {
  const tokens = new Tokens(app.home);
  const typed = idOfToken(input.id.trim()) ?? input.id.trim().toLowerCase();
  const [id, ambiguous] = tokens.ids().filter((each) => typed.length >= 4 && each.startsWith(typed));
  if (!id || ambiguous) {
    throw new RingiError('not-found', `${ambiguous ? 'More than one' : 'No'} token has that id.`, {
      hint: 'Give at least 4 characters of an id from `ringi token list`.',
    });
  }
  tokens.revoke(id);
  return { id, revoked: true };
}
