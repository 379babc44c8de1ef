import { isName } from '../ids.ts';
import { LIMITS } from '../limits.ts';
import type { ReadRows } from '../replica.ts';
import { parseAuthority, putAuthority } from './authority.ts';
import { DEFAULT_PROFILE, type Profile, parseProfile } from './profile.ts';
import { defineRule, type Rule, refuse } from './rule.ts';
import { isHash, isObject, list, oneOf, optional, table, text } from './shape.ts';
import { valuesOf } from './state.ts';

export interface RoomListing {
  name: string;
  id: string;
  sealed: boolean;
  created: number;
  archived?: true;
}

const ROOMS = 'listing/';
const PROFILES = 'profiles/';
const SETTINGS = 'setting/';

export const listingOf = (rows: ReadRows, name: string): RoomListing | undefined => rows.get(ROOMS + name);
export const listings = (rows: ReadRows): RoomListing[] => valuesOf(rows.range<RoomListing>({ prefix: ROOMS }));
export const wasDeleted = (rows: ReadRows, id: string): boolean => rows.get(`deleted/${id}`) !== undefined;

export const hubProfiles = (rows: ReadRows): Profile[] => [
  DEFAULT_PROFILE,
  ...valuesOf(rows.range<Profile>({ prefix: PROFILES })),
];

export const hubSettings = (rows: ReadRows): Record<string, string> =>
  Object.fromEntries(
    rows.range<string>({ prefix: SETTINGS }).map(([key, value]) => [key.slice(SETTINGS.length), value]),
  );

export function requireFreeName(rows: ReadRows, name: string): void {
  const listing = listingOf(rows, name);
  if (!listing) return;
  const hint = listing.archived
    ? 'It is archived. Choose another name.'
    : `Choose another name, or: ringi room use ${name}`;
  refuse('room-exists', `The room ${name} exists.`, hint);
}

export const HUB_RULES: Record<string, Rule> = {
  amend: defineRule(
    {
      reason: text(LIMITS.textBytes),
      set: optional(table(isName, text(LIMITS.textBytes))),
      authority: optional(isObject),
      profiles: optional(list(isObject, 100)),
    },
    {
      clear: true,
      log: 'hub',
      apply({ rows }, { set = {}, authority, profiles = [] }): void {
        for (const [key, value] of Object.entries(set)) rows.put(SETTINGS + key, value);
        if (authority) putAuthority(rows, parseAuthority(authority));
        for (const profile of profiles.map(parseProfile)) {
          if (profile.name === DEFAULT_PROFILE.name) {
            refuse('bad-profile', `The profile ${profile.name} is built in.`, 'Give yours another "name".');
          }
          rows.put(PROFILES + profile.name, profile);
        }
      },
    },
  ),
  'list-room': defineRule(
    { name: isName, id: isHash, privacy: oneOf('plain', 'sealed') },
    {
      clear: true,
      log: 'hub',
      apply({ rows, time }, { name, id, privacy }): void {
        requireFreeName(rows, name);
        rows.put(ROOMS + name, { name, id, sealed: privacy === 'sealed', created: time } satisfies RoomListing);
      },
    },
  ),
  'close-room': defineRule(
    { name: isName, id: isHash, as: oneOf('archived', 'deleted') },
    {
      clear: true,
      log: 'hub',
      apply({ rows }, { name, id, as }): void {
        const listing = listingOf(rows, name);
        if (listing?.id !== id) refuse('no-room', `No room ${name} is in this hub.`, 'See `ringi room list`.');
        if (as === 'archived') {
          rows.put(ROOMS + name, { ...listing, archived: true });
        } else {
          rows.delete(ROOMS + name);
          rows.put(`deleted/${id}`, name);
        }
      },
    },
  ),
};
