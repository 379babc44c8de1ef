import type { Strategy } from '../strategy.ts';
import { leastSpoken, speak, turnsOf } from './floor.ts';

export const concurrent: Strategy = {
  name: 'concurrent',
  summary: 'all answer at once, and see only the earlier rounds',
  next(situation) {
    // Counting rounds by speaker lets a resumed conversation finish a round without showing it to the rest.
    const round = turnsOf(situation, leastSpoken(situation)).length;
    const earlier = situation.roster.flatMap((speaker) => turnsOf(situation, speaker).slice(0, round));
    const sees = earlier.map((turn) => turn.number).sort((a, b) => a - b);
    const due = situation.roster.filter((speaker) => turnsOf(situation, speaker).length === round);
    return speak(...due.map((speaker) => ({ speaker, sees })));
  },
};
