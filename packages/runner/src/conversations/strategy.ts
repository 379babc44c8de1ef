import type { Directive } from './directive.ts';

/** What a strategy can ask of a speaker. */
export const FLOOR_ROLES = ['speak', 'moderate', 'manage', 'work', 'author', 'review'] as const;
/** What the driver asks for once the strategy has closed the discussion. */
export const CLOSING_ROLES = ['synthesize', 'reflect'] as const;
export type FloorRole = (typeof FLOOR_ROLES)[number];
export type Role = FloorRole | (typeof CLOSING_ROLES)[number];

export interface Turn {
  /** Rises from 1. A turn that a crash cut short leaves a gap. */
  number: number;
  speaker: string;
  role: Role;
  /** Without its directive; empty when the turn failed. */
  text: string;
  directive?: Directive;
}

/** One of the room's own tasks. */
export interface Assignment {
  id: string;
  text: string;
  assignee: string;
  state: 'pending' | 'done' | 'failed';
}

export interface Situation {
  /** The speakers, in the order that they were named. */
  roster: readonly string[];
  moderator?: string;
  /** The discussion so far. Of a turn that was tried twice, only the second try is here. */
  transcript: readonly Turn[];
  tasks: readonly Assignment[];
  /** What the discussion may still use, after the turns that are kept for the close. It can be 0. */
  turnsLeft: number;
}

/** A request for one turn. */
export interface Cue {
  speaker: string;
  /** `speak` unless given. */
  role?: FloorRole;
  /** A peer's words to pass on, which the prompt frames as data. */
  direction?: string;
  /** The task that a `work` turn completes. */
  task?: string;
  /** The numbers of the only turns that its prompt may hold. */
  sees?: readonly number[];
}

export type Step =
  /** Several cues run at once. Those past `turnsLeft` are dropped. */
  | { action: 'speak'; cues: readonly Cue[] }
  /** Opens tasks in the room. It costs no turn. */
  | { action: 'assign'; by: string; tasks: readonly { text: string; assignee: string }[] }
  | { action: 'close'; reason: string };

export interface Strategy {
  name: string;
  /** One line, for the plan. */
  summary: string;
  /** It needs a moderator, who is not in the roster. */
  moderated?: boolean;
  /** Its speakers may nominate each other and vote to end. */
  votes?: boolean;
  /** False when its last turn is the result, so that no synthesis follows. */
  synthesis?: false;
  /** How many turns it takes to hear this many speakers once; that number itself unless given. */
  round?(speakers: number): number;
  /** Why these speakers will not do. A host is `exec` for a plain command. */
  objection?(speakers: readonly { name: string; host: string }[]): string | undefined;
  /** A pure function: a resumed conversation asks again and must get the same answer. */
  next(situation: Situation): Step;
}
