import { RingiError } from './errors.ts';
import { quote } from './rules/typed-json.ts';

/** Reads `name=number` pairs, separated by commas or spaces. `what` and `example` go into the error. */
export function parseAmounts<Name extends string>(
  text: string,
  names: readonly Name[],
  what: string,
  example: string,
): Partial<Record<Name, number>> {
  const refuse = (problem: string): never => {
    throw new RingiError('bad-amounts', `Cannot read ${what}: ${problem}.`, {
      kind: 'usage',
      hint: `Write it like ${example}. The names are ${names.join(', ')}.`,
    });
  };
  const amounts: Partial<Record<Name, number>> = {};
  const pairs = text
    .split('=')
    .map((part) => part.trim())
    .join('=')
    .split(/[\s,]+/);
  for (const pair of pairs.filter(Boolean)) {
    const [, typed = '', value = ''] = /^([^=]+)=(.*)$/.exec(pair) ?? refuse(`${quote(pair)} is not name=number`);
    const name = typed.toLowerCase().replaceAll('_', '-') as Name;
    if (!names.includes(name)) refuse(`${quote(typed)} is not a known name`);
    if (name in amounts) refuse(`${name} is given twice`);
    if (!/^\$?(\d+(_\d+)*(\.\d*)?|\.\d+)(e[+-]?\d{1,2})?$/i.test(value))
      refuse(`${name} needs a number of 0 or more, not ${quote(value)}`);
    const amount = Number(value.replace(/[$_]/g, ''));
    amounts[name] = amount <= Number.MAX_SAFE_INTEGER ? amount : refuse(`${name} is too large`);
  }
  return amounts;
}
