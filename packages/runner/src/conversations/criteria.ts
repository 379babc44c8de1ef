import { RingiError } from '@ringi/core';
import { MAX_CRITERIA } from './directive.ts';

const CRITERION_CHARS = 500;
const HEADING = /^[\s#*_]*acceptance criteria[\s#*_:]*$/i;
const ITEM = /^\s*(?:[-*+•]|\d{1,3}[.)])\s+(?:\[[ xX]\]\s*)?/;

/** The list under a line that says "Acceptance criteria". */
function criteriaIn(question: string): string[] {
  const lines = question.split(/\r\n?|\n/);
  const heading = lines.findIndex((line) => HEADING.test(line));
  const items: string[] = [];
  let afterBlank = false;
  for (const line of heading < 0 ? [] : lines.slice(heading + 1)) {
    const blank = line.trim() === '';
    if (ITEM.test(line)) items.push(line.replace(ITEM, ''));
    else if (/^\s*#/.test(line) || (items.length > 0 && afterBlank && !blank)) break;
    else if (items.length > 0 && !blank) items.push(`${items.pop()} ${line}`);
    afterBlank = blank;
  }
  return items;
}

export function collectCriteria(question: string, given: readonly string[]): string[] {
  const tidied = [...criteriaIn(question), ...given].map((each) => each.replace(/\s+/g, ' ').trim());
  const criteria = [...new Set(tidied)].filter(Boolean);
  if (criteria.length <= MAX_CRITERIA && criteria.every((each) => each.length <= CRITERION_CHARS)) return criteria;
  throw new RingiError(
    'too-many-criteria',
    `A conversation takes up to ${MAX_CRITERIA} acceptance criteria of up to ${CRITERION_CHARS} characters each.`,
    { kind: 'usage', hint: 'Merge or shorten them.' },
  );
}
