import { decodeInvitation, type Invitation, isStoreError, RingiError, type Room } from '@ringi/core';
import { INVITATION_PREFIX, reworded } from '@ringi/core/internals';
import { moveHub } from './handlers/hubs.ts';
import { LOCAL_HUB } from './home/home.ts';
import type { Context } from './operations/context.ts';
import { readUserText } from './user-files.ts';

const MAX_INVITATION_BYTES = 1024 * 1024;

/** People save all that `room invite` printed, or the whole mail that it came in. */
const pickedOut = (text: string): string =>
  /^[^.]+\.[\w-]+\.[\w-]{86}/.exec(text.slice(text.indexOf(INVITATION_PREFIX)).replace(/\s+/g, ''))?.[0] ?? text;

/** `typed` is the invitation itself, a file that holds it, or `-`. */
export async function readInvitation(context: Context, typed: string): Promise<string> {
  if (typed.includes(INVITATION_PREFIX)) return pickedOut(typed);
  return pickedOut(await readUserText(context.terminal, typed, MAX_INVITATION_BYTES));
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
    throw reworded(error, { hint });
  }
}

/** Harmless to repeat: a member that this machine's key already signs for spends nothing. */
export async function redeemInvitation(
  context: Context,
  text: string,
  { as, url }: { as?: string; url?: string },
): Promise<[hub: string, Room]> {
  const name = await hubOf(context, decodeInvitation(text).hub, url);
  const invited = await context.app.hub(name);
  const joined = await invited.redeem(text, as);
  if (!invited.log.head()) await invited.sync();
  return [name, joined];
}
