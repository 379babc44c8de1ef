import type { Persona } from '@ringi/app/minds';
import type { Agent } from '../turns/agent.ts';

/** What a speaker carries from one conversation to the next. */
export interface Memory {
  read(): string;
  replace(text: string, entry: { room: string; note?: string }): void;
  /** Waits until no other conversation is rewriting it. Resolves with the function that lets go. */
  hold?(stop?: AbortSignal): Promise<(() => void) | undefined>;
}

export interface Speaker {
  /** Its name in the room. */
  name: string;
  agent: Agent;
  persona?: Persona;
  /** With one it is a Mind, and reflects at the close. */
  memory?: Memory;
}
