import { isName, OPERATOR } from '../ids.ts';
import { LIMITS } from '../limits.ts';
import { isPublicKey } from '../log/keys.ts';
import { parseAuthority, putAuthority } from './authority.ts';
import { isRotation, startEpoch } from './epochs.ts';
import { giveKey, putMember } from './members.ts';
import { parseProfile, putProfile } from './profile.ts';
import { defineRule, type Rule, refuse } from './rule.ts';
import { isCount, isObject, oneOf, optional } from './shape.ts';
import { type RoomState, RULES_VERSION, roomState, updateRoom } from './state.ts';

/** Not a verdict: the reader stops at this slot instead of judging what it does not understand. */
export const NEEDS_UPGRADE = 'needs-upgrade';

export function requireKnownRules(version: number): void {
  if (version <= RULES_VERSION) return;
  refuse(
    NEEDS_UPGRADE,
    `This log needs rules version ${version}; this ringi knows version ${RULES_VERSION}.`,
    'Upgrade ringi.',
  );
}

export const LIFECYCLE_RULES: Record<string, Rule> = {
  genesis: defineRule(
    {
      kind: oneOf('hub', 'room'),
      name: isName,
      root: isPublicKey,
      rules: isCount,
      profile: optional(isObject),
      authority: optional(isObject),
      maxMembers: optional(isCount),
      rotation: optional(isRotation),
    },
    {
      clear: true,
      apply(context, { kind, name, root, rules, profile, authority, maxMembers = LIMITS.members, rotation }): void {
        const { rows, room: id, time: created } = context;
        if (context.author !== OPERATOR || context.publicKey !== root) {
          refuse('wrong-root', 'The first entry is not signed by the root that it names.', 'Check the URL.');
        }
        if (maxMembers < 1 || maxMembers > LIMITS.members) {
          refuse('bad-max-members', `A room takes 1 to ${LIMITS.members} members.`, 'Change --max-members.', {
            kind: 'usage',
          });
        }
        rows.put('room', {
          kind,
          id,
          name,
          root,
          created,
          rules,
          epoch: 0,
          members: 1,
          maxMembers,
        } satisfies RoomState);
        giveKey(rows, root, OPERATOR);
        putMember(rows, { id: OPERATOR, publicKey: root, standing: 'member', since: 0 });
        if (kind === 'room') putProfile(rows, parseProfile(profile));
        if (authority) putAuthority(rows, parseAuthority(authority));
        if (rotation) startEpoch(context, rotation);
      },
    },
  ),
  rules: defineRule(
    { version: isCount },
    {
      clear: true,
      rootOnly: true,
      log: 'any',
      apply({ rows }, { version }): void {
        if (version <= roomState(rows).rules)
          refuse('rules-not-raised', 'The rules version can only rise.', 'Name a higher one.');
        requireKnownRules(version);
        updateRoom(rows, { rules: version });
      },
    },
  ),
  repair: defineRule(
    {},
    {
      clear: true,
      rootOnly: true,
      log: 'any',
      apply: ({ rows }): void => updateRoom(rows, { broken: undefined }),
    },
  ),
  archive: defineRule(
    {},
    {
      clear: true,
      rootOnly: true,
      apply: ({ rows }): void => updateRoom(rows, { archived: true }),
    },
  ),
  contract: defineRule(
    { authority: isObject },
    {
      clear: true,
      rootOnly: true,
      apply: ({ rows }, { authority }): void => putAuthority(rows, parseAuthority(authority)),
    },
  ),
};
