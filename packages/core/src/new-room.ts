import type { Contract } from './hub.ts';
import { toId } from './ids.ts';
import type { Clock } from './log/clock.ts';
import { signGenesis } from './log/genesis.ts';
import type { Identity } from './log/keys.ts';
import { newRotation } from './log/room-keys.ts';
import { DEFAULT_PROFILE } from './rules/profile.ts';
import { refuse } from './rules/rule.ts';

export interface RoomOptions {
  /** The name of one of the hub's profiles. */
  profile?: string;
  sealed?: boolean;
  maxMembers?: number;
  /** A JSON Schema that the whole board must always fit. It cannot be changed later. */
  boardSchema?: unknown;
}

/** A room's first entry, which fixes its profile and authority table as the hub has them now. */
export function signRoomGenesis(
  name: string,
  { profile: typed = DEFAULT_PROFILE.name, sealed, maxMembers }: RoomOptions,
  { profiles, authority }: Contract,
  root: Identity,
  clock: Clock,
): ReturnType<typeof signGenesis> {
  const wanted = toId(typed, 'profile name');
  const profile =
    profiles.find((each) => each.name === wanted) ??
    refuse(
      'no-profile',
      `This hub has no profile ${wanted}.`,
      `Profiles: ${profiles.map((each) => each.name).join(', ')}. Add one with \`ringi hub amend\`.`,
    );
  const rotation = sealed ? newRotation([root.publicKey]) : undefined;
  return signGenesis({ kind: 'room', name, profile, authority, maxMembers, rotation }, root, clock);
}
