import { type Context, countTasks } from '@ringi/app';
import { conveningOf } from '@ringi/app/lenses';
import { type Halt, type Member, OPERATOR, type Profile, type Room, type Usage } from '@ringi/core';
import { needs } from './needs.ts';

export interface Overview {
  hub: string;
  room: string;
  /** False on a machine without the hub's root key, where the panel can only read. */
  canAct: boolean;
  sealed: boolean;
  archived: boolean;
  profile: Profile;
  isConversation: boolean;
  halt: Halt | null;
  members: Pick<Member, 'id' | 'state'>[];
  /** The position of the newest message, or -1. */
  latest: number;
  needs: number;
  openTasks: number;
  used: Usage;
}

export function overview(room: Room, _input: object, context: Context): Overview {
  const { sealed, archived, profile } = room.info();
  const { proposals, moreProposals, tasks, mail, moreMail, outbox } = needs(room);
  return {
    ...{ hub: context.hubName(), room: room.name, sealed, archived, profile },
    canAct: room.me === OPERATOR,
    isConversation: conveningOf(room) !== undefined,
    halt: room.runs.halted() ?? null,
    members: room.members.list().flatMap(({ id, state }) => (state === 'gone' ? [] : { id, state })),
    latest: room.messages.list({ limit: 1 })[0]?.position ?? -1,
    needs: proposals.length + moreProposals + tasks.length + mail.length + moreMail + outbox.length,
    openTasks: countTasks(room),
    used: room.runs.total(),
  };
}
