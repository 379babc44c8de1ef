import { oneLine } from '../views/plain-text.ts';
import type { LogRecord } from './entry.ts';

/** What `git log --oneline` shows for an entry of a plain room. */
export function labelOf(author: string, first: LogRecord | undefined, records: number): string {
  if (!first) return '';
  const to = Array.isArray(first.to) ? ` -> ${first.to.slice(0, 3).join(', ')}` : '';
  const state = typeof first.state === 'string' ? ` [${first.state}]` : '';
  const about = typeof first.agent === 'string' ? ` ${first.agent}` : '';
  const what = typeof first.subject === 'string' && first.subject ? first.subject : `(${first.type}${about})`;
  return oneLine(`${author}${to}${state}: ${what}`, 120) + (records > 1 ? ` (+${records - 1})` : '');
}
