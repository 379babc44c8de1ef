import { isId } from '../ids.ts';
import type { ReadRows, Rows } from '../replica.ts';
import { isCount } from './shape.ts';
import { quote, TypedJson } from './typed-json.ts';

const AUTHORITY_LIMITS = ['runs', 'run-seconds', 'concurrency', 'tokens', 'usd'] as const;

export type AuthorityLimits = Partial<Record<(typeof AUTHORITY_LIMITS)[number], number>>;

/** Who besides the root may decide proposals, and up to what. */
export interface Authority {
  decide: Record<string, AuthorityLimits>;
}

export function parseAuthority(value: unknown): Authority {
  const json: TypedJson = new TypedJson('authority', 'Write it as {"decide": {"lead": {"runs": 10, "usd": 5}}}.');
  const decide: Authority['decide'] = {};
  for (const [id, typed] of json.members(json.members(value, 'the table', ['decide']).get('decide'), '"decide"')) {
    if (!isId(id)) json.fail(`${quote(id)} is not an agent name`);
    const limits = json.members(typed, `the entry of ${id}`, AUTHORITY_LIMITS);
    for (const [name, limit] of limits) {
      const valid = name === 'usd' ? typeof limit === 'number' && limit >= 0 && limit <= 1e9 : isCount(limit);
      if (!valid) json.fail(`"${name}" of ${id} must be a ${name === 'usd' ? '' : 'whole '}number, 0 or more`);
    }
    decide[id] = Object.fromEntries(limits);
  }
  return { decide };
}

export const authorityOf = (rows: ReadRows): Authority => rows.get('authority') ?? { decide: {} };
export const putAuthority = (rows: Rows, authority: Authority): void => rows.put('authority', authority);
