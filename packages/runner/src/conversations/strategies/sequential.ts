import type { Strategy } from '../strategy.ts';
import { speak } from './floor.ts';

export const sequential: Strategy = {
  name: 'sequential',
  summary: 'each speaks in turn, round after round',
  next({ roster, transcript }) {
    const following = (roster.indexOf(transcript.at(-1)?.speaker ?? '') + 1) % roster.length;
    return speak({ speaker: roster[following] as string });
  },
};
