import type { Strategy } from '../strategy.ts';
import { close, speak } from './floor.ts';

export const review: Strategy = {
  name: 'review',
  summary: 'the first writes; the second, of another vendor, reviews what was written',
  synthesis: false,
  objection([author, reviewer, ...rest]) {
    if (!author || !reviewer || rest.length > 0) return 'it takes exactly two speakers, the author and the reviewer';
    if (author.host !== 'exec' && author.host === reviewer.host)
      return `${author.name} and ${reviewer.name} both run on ${author.host}, and a reviewer must be of another vendor`;
    return undefined;
  },
  next({ roster: [author = '', reviewer = ''], transcript }) {
    const artifact = transcript.find((turn) => turn.role === 'author');
    if (!artifact) return speak({ speaker: author, role: 'author' });
    if (!artifact.text) return close('the author wrote nothing');
    const verdict = transcript.find((turn) => turn.role === 'review');
    if (verdict) return close(verdict.text || verdict.directive ? 'the review is in' : 'the reviewer wrote nothing');
    return speak({ speaker: reviewer, role: 'review', sees: [artifact.number] });
  },
};
