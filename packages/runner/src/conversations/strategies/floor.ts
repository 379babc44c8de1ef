import type { Cue, Situation, Step, Turn } from '../strategy.ts';

/** Once a speaker has had this many turns, naming them no longer gives them the floor. */
const REPEAT_CAP = 2;

export const speak = (...cues: Cue[]): Step => ({ action: 'speak', cues });
export const close = (reason: string): Step => ({ action: 'close', reason });

export const turnsOf = ({ transcript }: Situation, speaker: string): Turn[] =>
  transcript.filter((turn) => turn.speaker === speaker);

/** The first of those with the lowest count. */
export const fewest = (names: readonly string[], count: (name: string) => number): string =>
  names.reduce((least, name) => (count(name) < count(least) ? name : least));

export const leastSpoken = (situation: Situation): string =>
  fewest(situation.roster, (speaker) => turnsOf(situation, speaker).length);

export const everyoneHeard = (situation: Situation): boolean => turnsOf(situation, leastSpoken(situation)).length > 0;

export const mayBeNamed = (situation: Situation, name: string | undefined): name is string =>
  name !== undefined && situation.roster.includes(name) && turnsOf(situation, name).length < REPEAT_CAP;
