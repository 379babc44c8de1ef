import type { Invited, MemberChange, RoomSummary } from '@ringi/app';
import { ago, columns, count, lines, paragraphs, type Renderers, type Style } from './style.ts';

function list({ rooms }: { rooms: (RoomSummary & { current: boolean })[] }, { bold, dim, input }: Style): string {
  const rows = rooms.map(({ name, current, sealed, archived, created }) => [
    current ? '*' : '',
    bold(name),
    sealed ? 'sealed' : 'plain',
    dim(ago(created)),
    archived ? 'archived' : '',
  ]);
  return columns(rows) || `No ${input.archived ? '' : 'open '}rooms. Start one: ringi room create <name>`;
}

export const renderers: Renderers = {
  'room list': list,
  'room create': ({ name, hub, sealed, profile }: RoomSummary & { profile: string }, { bold, dim }): string =>
    lines(
      `Created ${bold(`${hub}:${name}`)} (${profile}, ${sealed ? 'sealed' : 'plain'}), now the current room.`,
      dim(`In an agent's chat: ringi join ${hub} ${name} --as <agent>`),
    ),
  'room use': ({ name, hub, archived }: RoomSummary): string =>
    `The current room is ${hub}:${name}${archived ? ', which is archived' : ''}.`,
  'room archive': ({ name }: RoomSummary): string => `Archived ${name}. It can still be read.`,
  'room delete': ({ name }: RoomSummary): string => `Deleted ${name}. Other machines keep what they had read.`,
  'room invite': ({ invitation, room, expires, uses }: Invited, { dim }): string =>
    paragraphs(
      dim(
        `This admits ${count(uses, 'agent')} to ${room}, and expires ${ago(expires)}. It is a secret that reads the room's history.`,
      ),
      `ringi join ${invitation}`,
    ),
  'room uninvite': ({ room, cancelled }: { room: string; cancelled: number }, { dim }): string =>
    lines(
      cancelled === 0 ? `No invitation to ${room} is open.` : `Cancelled ${count(cancelled, 'invitation')} to ${room}.`,
      dim('Whoever has used one stays a member. See `ringi members`, and `ringi room remove`.'),
    ),
  'room admit': ({ agent, room, replaced }: MemberChange): string =>
    replaced
      ? `Replaced the key of ${agent} in ${room}. The old one no longer counts.`
      : `Admitted ${agent} to ${room}.`,
  'room remove': ({ agent, room }: MemberChange): string =>
    `Removed ${agent} from ${room}. Open invitations are cancelled.`,
};
