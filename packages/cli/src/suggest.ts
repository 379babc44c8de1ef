// Exports functions only, so that the bundle loads it only after a mistake.
import { closest, distance } from 'fastest-levenshtein';

export function didYouMean(typed: string, choices: readonly string[]): string | undefined {
  const word = typed.slice(0, 64).toLowerCase();
  const nearest = closest(word, choices);
  if (distance(word, nearest) <= Math.min(2, word.length / 2)) return nearest;
  return word.length > 2 ? choices.find((choice) => choice.startsWith(word)) : undefined;
}
