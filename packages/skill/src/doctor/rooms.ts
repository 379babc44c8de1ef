import { type App, type HubFolder, publicUrl, type Session, seatName, seatsIn, shellWord } from '@ringi/app';
import { describeAlarm, isStoreError, OPERATOR, type Room, shortId } from '@ringi/core';
import { attempt, type Finding, ok, problem, warning } from './finding.ts';

/** Expiries are minutes long, and an entry's time is taken a little before it is stored. */
const SKEW_MS = 2 * 60_000;
const ENTRIES_COMPARED = 100;

const minutes = (milliseconds: number): string => `${Math.round(milliseconds / 60_000)} minutes`;

/** No server tells us the time, so the log does: an entry from the future, or one dated before its predecessor. */
function checkClock(room: Room, where: string): Finding[] {
  const entries = [
    ...room.messages.list({ limit: ENTRIES_COMPARED }),
    ...room.messages.events({ limit: ENTRIES_COMPARED }),
  ]
    .sort((a, b) => a.position - b.position)
    .slice(-ENTRIES_COMPARED)
    .map(({ from, time }) => ({ from, time: Date.parse(time) }));
  const sequence = [...entries, { from: 'this machine now', time: Date.now() }];
  const [skew] = entries
    .map((entry, index) => ({ ahead: entry, behind: sequence[index + 1] ?? entry }))
    .filter(({ ahead, behind }) => ahead.time - behind.time > SKEW_MS)
    .slice(-1);
  if (!skew) return [];
  const { ahead, behind } = skew;
  const message = `In ${where}, the clock of ${ahead.from} ran ${minutes(ahead.time - behind.time)} ahead of ${behind.from}.`;
  return [
    warning(
      'clock',
      message,
      'Turn on network time on both machines: claims, reservations and invitations expire by it.',
    ),
  ];
}

function checkOutbox(room: Room, where: string): Finding[] {
  const waiting = room.outbox.list();
  const queued = waiting.filter(({ refused }) => !refused).length;
  const as = room.me === OPERATOR ? 'ringi' : 'ringi agent';
  const findings = waiting.flatMap(({ id, refused }) =>
    refused
      ? warning(
          'outbox',
          `${where}/${room.me}: ${shortId(id)} was refused: ${refused.message}`,
          `Send it again corrected, then: ${as} outbox discard ${shortId(id)}`,
        )
      : [],
  );
  const fix = `Run \`${as} outbox\` where the store can be reached. The MCP server does that for a sandboxed chat: ringi skill install --mcp`;
  return queued > 0 ? [...findings, warning('outbox', `${where}/${room.me}: ${queued} not sent yet.`, fix)] : findings;
}

/** The hub, and each open room in which this machine has a seat. */
export async function checkHub(app: App, folder: HubFolder): Promise<Finding[]> {
  const hub = await app.hub(folder.name);
  const { store, url } = folder.settings() ?? {};
  const findings = await attempt('hub', app.home.path, async () => {
    try {
      await hub.sync();
      return [ok('hub', `${folder.name}: ${url ? publicUrl(url) : store} answers.`)];
    } catch (error) {
      if (!isStoreError(error, 'unreachable')) throw error;
      const fix = `${error.hint} In a sandbox this is expected, and the MCP server syncs for you: ringi skill install --mcp`;
      return [problem('hub', `${folder.name}: ${error.message}`, fix.trim())];
    }
  });
  const reachable = findings[0]?.level === 'ok';
  for (const ref of hub.rooms().filter(({ archived }) => !archived)) {
    const where = `${folder.name}:${ref.name}`;
    const check = async (): Promise<Finding[]> => {
      const seats = seatsIn(hub, folder, ref);
      const [room] = seats;
      if (room && reachable) await room.sync();
      if (!room?.log.head()) return [];
      const alarms = room
        .alarms()
        .map(describeAlarm)
        .map(({ message, hint }) => problem('hub', `ALARM in ${where}: ${message}`, hint));
      return [...alarms, ...checkClock(room, where), ...seats.flatMap((seat) => checkOutbox(seat, where))];
    };
    findings.push(...(await attempt('hub', app.home.path, check)));
  }
  return findings;
}

export async function checkSeat(app: App, session: Session): Promise<Finding[]> {
  const { handle, kind, stopped, agent } = session;
  const name = seatName(session);
  const forget = `ringi sessions forget ${shellWord(handle)}`;
  const listing = (await app.hub(session.hub)).rooms().find(({ id }) => id === session.room.id);
  if (!listing || listing.archived)
    return [warning('seats', `${name}: the room is ${listing ? 'archived' : 'gone'}.`, forget)];
  const room = await app.room(session);
  if (room.members.get(agent)?.state === 'gone') return [warning('seats', `${name} is no longer a member.`, forget)];
  if (!room.members.admitted()) {
    const admit = `ringi room admit ${agent} ${shellWord(room.author.identity.publicKey)} --room ${room.name}`;
    return [warning('seats', `${name} waits to be admitted.`, `On the operator's machine: ${admit}`)];
  }
  const { named } = room.inbox.unread();
  if (app.home.sessions.isLive(session)) return [ok('seats', `${name}: a live ${kind}, ${named} unread.`)];
  if (kind === 'watcher')
    return [warning('seats', `${name}: its watcher has died.`, `ringi watch ${name} --agent <host>`)];
  const state = `${name}: its chat is ${stopped ? 'stopped' : 'silent'}, ${named} unread.`;
  return [named === 0 ? ok('seats', state) : warning('seats', state, `Tell a chat to run: ringi continue ${name}`)];
}
