import type { Member, Message, Room, Task } from '@ringi/core';
import type { Home } from '../home/home.ts';
import { Minds, type Persona } from '../home/minds.ts';
import type { Session } from '../home/sessions.ts';
import { countTasks } from './work.ts';

/** What an agent needs to know on sitting down. */
export interface Briefing {
  agent: string;
  hub: string;
  room: string;
  session: string;
  /** The host gives this chat no id, so it must pass the handle to every command. */
  passSession?: true;
  scope: string | null;
  /** The Mind that the chat has entered. */
  mind?: Persona & { name: string; memory: string };
  members: Member[];
  /** Open work, the agent's own first. */
  tasks: Task[];
  openTasks: number;
  unread: number;
  /** Recent mail that names the agent and has no reply from it. */
  unanswered: Message[];
  /** The newest messages, which may be from before it joined. */
  recent: Message[];
}

const SHOWN = 10;
const MAIL_SEARCHED = 30;

function openWork({ tasks, me }: Room): Task[] {
  const own = tasks.list({ involving: me, limit: SHOWN });
  const others = own.length < SHOWN ? tasks.list({ limit: SHOWN }) : [];
  return [...own, ...others.filter((task) => !own.some(({ id }) => id === task.id))].slice(0, SHOWN);
}

export function briefing(room: Room, { hub, handle }: Pick<Session, 'hub' | 'handle'>): Briefing {
  const { me } = room;
  const isUnanswered = ({ id, task }: Message): boolean =>
    !(task && room.tasks.get(task).final) && !room.messages.replies(id).some((reply) => reply.from === me);
  return room.view(() => ({
    agent: me,
    hub,
    room: room.name,
    session: handle,
    scope: room.members.get(me)?.scope ?? null,
    members: room.members.list().filter((member) => member.state !== 'gone'),
    tasks: openWork(room),
    openTasks: countTasks(room),
    unread: room.inbox.unread().all,
    unanswered: room.inbox
      .read({ all: true, named: true, limit: MAIL_SEARCHED })
      .messages.filter(isUnanswered)
      .slice(-SHOWN),
    recent: room.messages.list({ limit: 3 }),
  }));
}

/** Undefined too once that Mind is retired. */
export function enteredMind(home: Home, session: Session): Briefing['mind'] {
  const minds = new Minds(home);
  const mind = session.mind === undefined ? undefined : minds.find(session.mind);
  if (!mind) return undefined;
  const { name, role, voice, character } = mind;
  return { name, role, voice, character, memory: minds.memory(name) };
}
