import { randomBytes } from 'node:crypto';
import { sha256 } from '@ringi/core/internals';
import { generateCookie, getCookie } from 'hono/cookie';
import { addressOf, type HttpContext } from '../http/context.ts';
import { HttpError } from '../http/errors.ts';
import type { Meter } from '../http/limits.ts';
import { sameSecret } from './tokens.ts';
import type { Visitor } from './visitor.ts';

const COOKIE = 'ringi-panel';
const randomWord = (bytes: number): string => randomBytes(bytes).toString('base64url');

export const signedOut = (): HttpError =>
  new HttpError(
    401,
    'signed-out',
    'You are not signed in to the panel.',
    'Open the panel address that `ringi serve` printed. It is new each time the server starts.',
  );

/**
 * The operator's credential for the panel, which lasts as long as the server. A browser sends a cookie to every port
 * of a host, so this one is bound to a path that only a signed-in browser learns: no other local server gets it.
 */
export class SignIn {
  readonly code: string = randomWord(32);
  readonly path: string = `/panel/${randomBytes(12).toString('hex')}`;
  readonly #cookie = randomWord(32);
  readonly #meter: Meter;

  constructor(meter: Meter) {
    this.#meter = meter;
  }

  /** `url` is the server's own, whose path a proxy may have put in front of ours. */
  enter(c: HttpContext, url: string): Response {
    this.#meter.request(addressOf(c));
    if (!sameSecret(c.req.query('code') ?? '', sha256(this.code))) throw signedOut();
    const { pathname: path, protocol } = new URL(`${url}${this.path}/`);
    const cookie = generateCookie(COOKIE, this.#cookie, {
      path,
      httpOnly: true,
      sameSite: 'Strict',
      secure: protocol === 'https:',
    });
    return new Response(null, { status: 303, headers: { location: path, 'set-cookie': cookie } });
  }

  admit(c: HttpContext): Visitor {
    const signedIn = sameSecret(getCookie(c, COOKIE) ?? '', sha256(this.#cookie));
    this.#meter.request(signedIn ? COOKIE : addressOf(c));
    if (!signedIn) throw signedOut();
    const { hub, room } = c.req.query();
    return { id: COOKIE, caller: { role: 'operator', hub, room }, requireStanding: () => {} };
  }
}
