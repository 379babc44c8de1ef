// A ping asks whether anyone listens at a seat now. It reaches no inbox and starts no run.
import { isId } from '../ids.ts';
import type { ReadRows } from '../replica.ts';
import { requireMember } from './members.ts';
import { defineRule, type Rule } from './rule.ts';
import { isTrue, oneOf, optional, text } from './shape.ts';

export interface PingRow {
  position: number;
  from: string;
  note?: string;
}

/** It answers every ping before it. */
export interface PongRow {
  position: number;
  listener: 'chat' | 'watcher';
  busy?: true;
}

export const pingOf = (rows: ReadRows, agent: string): PingRow | undefined => rows.get(`ping/${agent}`);
export const pongOf = (rows: ReadRows, agent: string): PongRow | undefined => rows.get(`pong/${agent}`);

export const PING_RULES: Record<string, Rule> = {
  ping: defineRule(
    { agent: isId, note: optional(text(1024)) },
    {
      apply({ rows, author: from, position }, { agent, note }): void {
        requireMember(rows, agent);
        rows.put(`ping/${agent}`, { position, from, note } satisfies PingRow);
      },
    },
  ),
  pong: defineRule(
    { listener: oneOf('chat', 'watcher'), busy: optional(isTrue) },
    {
      apply: ({ rows, author, position }, { listener, busy }): void =>
        rows.put(`pong/${author}`, { position, listener, busy } satisfies PongRow),
    },
  ),
};
