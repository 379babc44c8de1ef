import type { Strategy } from '../strategy.ts';
import { close, everyoneHeard, leastSpoken, mayBeNamed, speak } from './floor.ts';

export const groupChat: Strategy = {
  name: 'group-chat',
  summary: 'a moderator spends a turn to name each speaker, and closes once all are heard',
  moderated: true,
  round: (speakers) => 2 * speakers,
  next(situation) {
    const { moderator, transcript, turnsLeft } = situation;
    const last = transcript.at(-1);
    // On the last turn a moderator could only name someone who never gets to speak.
    if (moderator && last?.role !== 'moderate' && turnsLeft > 1) return speak({ speaker: moderator, role: 'moderate' });
    const said = last?.role === 'moderate' ? last.directive : undefined;
    if (said?.action === 'end' && everyoneHeard(situation)) return close('the moderator closed it');
    const fallback = leastSpoken(situation);
    if (said?.action === 'next' && (said.speaker === fallback || mayBeNamed(situation, said.speaker)))
      return speak({ speaker: said.speaker, direction: said.direction });
    return speak({ speaker: fallback });
  },
};
