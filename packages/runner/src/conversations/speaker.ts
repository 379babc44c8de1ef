import type { Agent } from '../turns/agent.ts';

export const MEMORY_CHARS = 4000;

export interface Persona {
  role?: string;
  voice?: string;
  /** What it believes and how it works. */
  character?: string;
}

/** What a speaker carries from one conversation to the next. */
export interface Memory {
  read(): string;
  /** Waits until no other conversation is rewriting it. Resolves with the function that lets go. */
  hold(stop?: AbortSignal): Promise<() => void>;
  replace(text: string, entry: { room: string; note?: string }): void;
}

export interface Speaker {
  /** Its name in the room. */
  name: string;
  agent: Agent;
  persona?: Persona;
  /** With one it is a Mind, and reflects at the close. */
  memory?: Memory;
}
