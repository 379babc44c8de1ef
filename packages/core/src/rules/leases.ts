// File reservations. They are called leases here, because a run's budget is reserved too.
import { isId } from '../ids.ts';
import type { ReadRows, Rows } from '../replica.ts';
import { overlaps } from './overlap.ts';
import { defineRule, type Rule, type RuleContext, refuse, requireRoot } from './rule.ts';
import { fitsBytes, isCount, isTrue, list, object, optional, text } from './shape.ts';
import { valuesOf } from './state.ts';
import { quote } from './typed-json.ts';

export interface Place {
  /** Names a repository, the same from each of its checkouts. */
  repo: string;
  /** A path or glob from the top of the repository. A trailing slash marks a folder. */
  path: string;
}

export interface Lease extends Place {
  holder: string;
  shared?: true;
  reason?: string;
  until: number;
}

const LEASES = 'lease/';
const MAX_LEASES = 1000;
const MAX_SECONDS = 7 * 86_400;
const MAX_TEXT_BYTES = 1024;
/** For one record: the sum, over the pairs that must be compared in full, of the product of their lengths. */
const MAX_COMPARISON_WORK = 20_000_000;

const isPlaces = list(object({ repo: text(MAX_TEXT_BYTES), path: text(65_536) }), MAX_LEASES);
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters that a path must not hold
const UNFIT_PATH = /[\x00-\x1f]|^\/|\/\/|(?:^|\/)\.\.?(?:\/|$)|^$/;

export const placeKey = ({ repo, path }: Place): string => `${path}\n${repo}`;

export const leasesOf = (rows: ReadRows, holder: string, time: number): Lease[] =>
  (rows.get<Lease[]>(LEASES + holder) ?? []).filter(({ until }) => until > time);

export const liveLeases = (rows: ReadRows, time: number): Lease[] =>
  valuesOf(rows.range<Lease[]>({ prefix: LEASES }))
    .flat()
    .filter(({ until }) => until > time);

export const dropLeases = (rows: Rows, holder: string): void => rows.delete(LEASES + holder);

function putLeases(rows: Rows, holder: string, leases: Lease[]): void {
  if (leases.length === 0) dropLeases(rows, holder);
  else rows.put(LEASES + holder, leases);
}

export function checkLeaseCount(count: number): void {
  if (count <= MAX_LEASES) return;
  refuse(
    'too-many-reservations',
    `A member holds up to ${MAX_LEASES} reservations.`,
    'Reserve a folder or a quoted glob.',
  );
}

function checkRequest(places: Place[], seconds: number, reason = ''): void {
  const usage = (message: string, hint: string): never => refuse('bad-reservation', message, hint, { kind: 'usage' });
  if (places.length === 0) usage('There is nothing to reserve.', 'Name a path or a glob.');
  if (seconds < 1 || seconds > MAX_SECONDS) usage('A reservation lasts from 1 second to 7 days.', 'Change --ttl.');
  if (!fitsBytes(reason, MAX_TEXT_BYTES)) usage('The reason is over the limit of 1 KiB.', 'Shorten it.');
  const unfit = places.find(({ path }) => !fitsBytes(path, MAX_TEXT_BYTES) || UNFIT_PATH.test(path));
  if (unfit)
    usage(`${quote(unfit.path)} cannot be reserved.`, 'Give a path of up to 1 KiB from the top of the repository.');
}

function requireNoConflict({ rows, author, time }: RuleContext, places: Place[], shared: boolean): void {
  let work = 0;
  const spend = (more: number): void => {
    work += more;
    if (work <= MAX_COMPARISON_WORK) return;
    refuse(
      'too-many-globs',
      'That is too much to compare with the globs that others hold.',
      'Reserve fewer paths at once.',
    );
  };
  const conflicts = liveLeases(rows, time).flatMap((held) => {
    if (held.holder === author || (shared && held.shared)) return [];
    const wanted = places.find(({ repo, path }) => repo === held.repo && overlaps(path, held.path, spend));
    const { holder, path, reason = null } = held;
    return wanted ? [{ wanted: wanted.path, holder, path, reason, until: new Date(held.until).toISOString() }] : [];
  });
  const [first] = conflicts;
  if (!first) return;
  const told = conflicts.slice(0, 5).map(({ wanted, holder, path, reason, until }) => {
    const what = wanted === path ? quote(path) : `${quote(wanted)} overlaps ${quote(path)}, which`;
    return `${what} is reserved by ${holder} until ${until}${reason ? ` for ${JSON.stringify(reason)}` : ''}`;
  });
  refuse('reserved', `${told.join('; ')}. Nothing was reserved.`, `Work on other files, or ask ${first.holder}.`, {
    kind: 'conflict',
    details: { ...first, conflicts },
  });
}

export const LEASE_RULES: Record<string, Rule> = {
  lease: defineRule(
    { places: isPlaces, seconds: isCount, shared: optional(isTrue), reason: optional(text(65_536)) },
    {
      apply(context, { places, seconds, shared, reason }): void {
        const { rows, author: holder, time } = context;
        checkRequest(places, seconds, reason);
        const leases = new Map(leasesOf(rows, holder, time).map((lease) => [placeKey(lease), lease]));
        for (const place of places) {
          const key = placeKey(place);
          leases.set(key, {
            ...place,
            holder,
            shared,
            reason: reason ?? leases.get(key)?.reason,
            until: time + seconds * 1000,
          });
        }
        checkLeaseCount(leases.size);
        requireNoConflict(context, places, shared === true);
        putLeases(rows, holder, [...leases.values()]);
      },
    },
  ),
  unlease: defineRule(
    { holder: isId, places: isPlaces },
    {
      apply(context, { holder, places }): void {
        if (holder !== context.author) requireRoot(context, "end another member's reservation");
        const ended = new Set(places.map(placeKey));
        const kept = leasesOf(context.rows, holder, context.time).filter((lease) => !ended.has(placeKey(lease)));
        putLeases(context.rows, holder, kept);
      },
    },
  ),
};
