import { RingiError } from '@ringi/core';
import { type Session, seatName } from '../home/sessions.ts';
import type { Caller, Context } from './context.ts';

/** An agent has one seat. Acting there while it names another room would send its mail to the wrong readers. */
function refuseOtherRoom({ role, hub, room }: Caller, session: Session): void {
  const differs = (typed: string | undefined, own: string): boolean => (typed?.trim().toLowerCase() ?? own) !== own;
  if (role !== 'agent' || !(differs(hub, session.hub) || differs(room, session.room.name))) return;
  throw new RingiError(
    'other-room',
    `This ${session.kind} is joined as ${seatName(session)}, and acts only in that room.`,
    {
      kind: 'usage',
      hint: "Leave out --hub and --room, which are for the operator's commands.",
    },
  );
}

export function refuseWrongCaller({
  operation,
  caller,
  session,
}: Pick<Context, 'operation' | 'caller' | 'session'>): void {
  const { name, access, readOnly } = operation;
  if (access === 'operator' && caller.role === 'agent') {
    throw new RingiError('operator-only', `${name} is the operator's command.`, { hint: 'Ask the operator.' });
  }
  if (session && access === 'member') refuseOtherRoom(caller, session);
  if (!session || readOnly || access === 'chat' || access === 'machine') return;
  if (caller.role === 'operator') {
    const hint =
      access === 'member' ? `Use \`ringi agent ${name}\`.` : 'Ask the operator to run it in their own terminal.';
    throw new RingiError(
      'joined-chat',
      `This ${session.kind} is joined as ${seatName(session)}, so it cannot act as the operator.`,
      { hint },
    );
  }
  if (session.stopped) {
    throw new RingiError('stopped', `This chat has stopped taking part as ${seatName(session)}.`, {
      hint: 'When the operator says so, run `ringi continue`.',
    });
  }
}
