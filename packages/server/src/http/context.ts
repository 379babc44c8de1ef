import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';
import { badRequest } from './errors.ts';

export type Env = { Bindings: HttpBindings };
export type HttpContext = Context<Env>;

export const addressOf = ({ env }: HttpContext): string => env.incoming.socket.remoteAddress ?? '';

/** Aborts when the response has ended or the caller has gone. */
export function whenClosed({ env: { outgoing } }: HttpContext): AbortSignal {
  const closed = new AbortController();
  if (outgoing.destroyed) closed.abort();
  else outgoing.once('close', () => closed.abort());
  return closed.signal;
}

export function wholeNumber(name: string, typed: string | undefined, least = 0): number {
  if (typed !== undefined && /^-?\d{1,15}$/.test(typed.trim()) && Number(typed) >= least) return Number(typed);
  throw badRequest(`"${name}" must be a whole number, ${least} or more.`, 'Correct it, and try again.');
}
