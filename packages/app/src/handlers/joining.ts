import {
  decodeInvitation,
  INVITATION_PREFIX,
  type Invitation,
  isRingiError,
  isStoreError,
  RingiError,
  type Room,
  StoreError,
  toName,
} from '@ringi/core';
import { LOCAL_HUB } from '../home/home.ts';
import { Minds } from '../home/minds.ts';
import type { Context } from '../operations/context.ts';
import { usageError } from '../operations/input.ts';
import { readUserText } from '../user-files.ts';
import type { Briefing } from './briefing.ts';
import { type AwaitingAdmission, sitDown } from './chats.ts';
import { moveHub } from './hubs.ts';

const JOIN_FORMS = 'Run `ringi join <hub> <room> --as <agent>`, or `ringi join <invitation or file>`.';
const MAX_INVITATION_BYTES = 1024 * 1024;

/** People save all that `room invite` printed, or the whole mail that it came in. */
const pickedOut = (text: string): string =>
  /^[^.]+\.[\w-]+\.[\w-]{86}/.exec(text.slice(text.indexOf(INVITATION_PREFIX)).replace(/\s+/g, ''))?.[0] ?? text;

async function invitationText({ caller: { terminal } }: Context, typed: string): Promise<string> {
  if (typed.includes(INVITATION_PREFIX)) return pickedOut(typed);
  const notOne = (): RingiError =>
    usageError(
      'join needs a hub and a room; one word must be an invitation, or a file that holds one.',
      `${JOIN_FORMS} This machine's own hub is named local.`,
    );
  if (!terminal) throw notOne();
  return readUserText(terminal, typed, MAX_INVITATION_BYTES).then(pickedOut, (error: RingiError) => {
    throw error.code === 'cannot-read' ? notOne() : error;
  });
}

/** The name under which this machine knows the invitation's hub, which is added if it is new. */
async function hubOf(context: Context, invited: Invitation['hub'], typedUrl?: string): Promise<string> {
  const { app } = context;
  const { name, root, genesis } = invited;
  const url = typedUrl === undefined ? invited.url : app.backends.locate(typedUrl, undefined, context.terminal.cwd).url;
  const known = app.home.hubs().filter((folder) => folder.settings()?.genesis === genesis);
  const same = known.find((folder) => folder.settings()?.url === url) ?? known[0];
  if (same && typedUrl !== undefined) await moveHub(context, same, app.backends.locate(url, undefined, '/'));
  if (same) return same.name;
  if (url === undefined) {
    throw new RingiError('hub-not-shared', `That invitation is for the hub ${name}, which lives inside another home.`, {
      hint: 'For other machines the operator needs a hub with a URL: `ringi hub create <name> --url <url>`, or `ringi hub copy`.',
    });
  }
  const free =
    name !== LOCAL_HUB && !app.home.hub(name).settings()
      ? name
      : `${name.slice(0, 50).replace(/[._-]$/, '')}-${genesis.slice(0, 6)}`;
  try {
    return (await app.addHub(free, app.backends.locate(url, undefined, '/'), { root, genesis })).name;
  } catch (error) {
    if (!isStoreError(error) || typedUrl !== undefined) throw error;
    const hint = `${error.hint} An invitation holds no credentials. To reach the hub another way, add --url.`;
    throw new StoreError(error.fault, error.message, { hint: hint.trim() });
  }
}

async function enter(
  context: Context,
  { hub, room, as, url }: { hub: string; room?: string; as?: string; url?: string },
): Promise<[hub: string, Room]> {
  const { app } = context;
  if (room !== undefined) {
    if (url !== undefined) throw usageError('--url goes with an invitation.', 'Without one, use `ringi hub add`.');
    if (as === undefined) throw usageError('join needs your name in the room.', JOIN_FORMS);
    return [toName(hub, 'hub name'), await (await app.hub(hub)).join(room, as)];
  }
  const text = await invitationText(context, hub);
  const name = await hubOf(context, decodeInvitation(text).hub, url);
  const invited = await app.hub(name);
  const joined = await invited.redeem(text, as);
  if (!invited.log.head()) await invited.sync();
  return [name, joined];
}

export async function join(
  context: Context,
  typed: { hub: string; room?: string; as?: string; scope?: string; mind?: string; url?: string },
): Promise<Briefing | AwaitingAdmission> {
  if (context.session && context.session.kind !== 'chat') {
    throw new RingiError('joined-chat', 'A run already has its seat, and cannot take another.', {
      hint: 'Use `ringi agent …` as it is.',
    });
  }
  const mind = typed.mind === undefined ? undefined : new Minds(context.app.home).get(typed.mind).name;
  const input = { ...typed, as: typed.as ?? (typed.room === undefined ? undefined : mind) };
  const entered = await enter(context, input).catch((error: unknown) => {
    if (!isRingiError(error, 'not-admitted')) throw error;
    const [hub = '', room = '', agent = ''] = [input.hub, input.room, input.as].map((name = '') =>
      toName(name, 'name'),
    );
    return { agent, hub, room, key: String(error.details?.key) };
  });
  if ('key' in entered) return entered;
  const [hub, room] = entered;
  // So that `ringi where` and `ringi verify` work on a machine that has only ever joined.
  const { home } = context.app;
  if (!home.hub(hub).currentRoom()) home.hub(hub).chooseRoom(room);
  if (!home.chosenHub() && !home.hub(LOCAL_HUB).currentRoom()) home.chooseHub(hub);
  return sitDown(context, hub, room, { scope: input.scope, mind });
}
