import type { Strategy } from '../strategy.ts';
import { close, everyoneHeard, leastSpoken, mayBeNamed, speak, turnsOf } from './floor.ts';

export const openFloor: Strategy = {
  name: 'open-floor',
  summary: 'each speaker names the next; it closes when all are heard and half vote to end',
  votes: true,
  next(situation) {
    const { roster, transcript } = situation;
    const votes = roster.filter((speaker) => turnsOf(situation, speaker).at(-1)?.directive?.action === 'end').length;
    if (everyoneHeard(situation) && 2 * votes >= roster.length)
      return close(`${votes} of ${roster.length} voted to end`);
    const last = transcript.at(-1);
    const said = last?.directive;
    if (said?.action === 'next' && said.speaker !== last?.speaker && mayBeNamed(situation, said.speaker))
      return speak({ speaker: said.speaker, direction: said.direction });
    return speak({ speaker: leastSpoken(situation) });
  },
};
