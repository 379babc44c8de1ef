import { type invoke, isStream, type Operation } from '@ringi/app';
import { RingiError } from '@ringi/core';

const tooMany = ({ name, input }: Operation, most: number): RingiError =>
  new RingiError('too-many', `${name} has more than ${most} to list, the most that one answer holds.`, {
    kind: 'usage',
    hint: `Give a "limit" from 1 to ${most}${'after' in input ? ', and go on with "after": the last position' : ''}.`,
  });

/** `run`, with no list longer than `most`: an answer is built whole in memory, and each item can be 64 KiB or more. */
export const inPagesOf =
  (most: number, run: typeof invoke): typeof invoke =>
  async (app, called, input, caller) => {
    const { paging } = called;
    const asked = paging && (input.limit ?? paging.usual);
    const asksTooMuch = asked === 0 || (Number.isSafeInteger(asked) && Number(asked) > most);
    if (!paging || !asksTooMuch) return run(app, called, input, caller);
    if ('more' in paging) return run(app, called, { ...input, limit: most }, caller);
    // One item past the limit is enough to know that a list does not fit.
    const outcome = await run(app, called, { ...input, limit: most + 1 }, caller);
    const { result } = outcome;
    if (!isStream(result) && paging.whole.flatMap((list) => result[list] ?? []).length > most)
      throw tooMany(called, most);
    return outcome;
  };
