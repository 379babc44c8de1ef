import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { openHub } from '../../packages/cli/src/index.ts';
import { GIT_ENV } from '../support/git-server.ts';
import { startLossyProxy } from '../support/lossy-proxy.ts';
import { places } from './places.ts';
import { team } from './team.ts';

const PLACES = places();
const AGENTS = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'];
const SENDS = 25;

afterEach(() => vi.unstubAllEnvs());

/** The homes are driven through the library, to spare 200 starts of Node. */
async function crowd(place, begin = () => {}) {
  const { operator, ...members } = await team(place, AGENTS);
  for (const [name, value] of Object.entries({ ...GIT_ENV, ...place.env })) vi.stubEnv(name, value);
  const hubs = await Promise.all(AGENTS.map((agent) => openHub('team', { home: members[agent].home })));
  onTestFinished(() => Promise.all(hubs.map((hub) => hub.close())));
  const rooms = await Promise.all(hubs.map((hub, index) => hub.room('r', AGENTS[index])));
  const numbers = Array.from({ length: SENDS }, (_, n) => `${n}`);
  const end = begin();
  await Promise.all(
    rooms.map(async (room) => {
      for (const subject of numbers) expect(await room.send({ subject })).toMatchObject({ queued: false });
    }),
  );
  end?.();
  const { messages } = await operator.json(['log', '-n', '0']);
  for (const agent of AGENTS)
    expect(messages.filter(({ from }) => from === agent).map(({ subject }) => subject)).toEqual(numbers);
  const head = await operator.json(['head']);
  for (const room of rooms) {
    await room.sync();
    expect([room.head(), room.outbox.list()]).toEqual([head, []]);
  }
  expect(await operator.json(['verify'])).toMatchObject({ ok: true, excluded: [] });
}

it.each(Object.entries(PLACES))(
  '8 homes each send 25 messages at once on %s',
  async (_name, create) => crowd(await create()),
  600_000,
);

it.each(['git over HTTP', 'MinIO'].filter((name) => PLACES[name]))(
  'and through a proxy that drops replies, on %s',
  async (name) => {
    const place = await PLACES[name]();
    let dropping = false;
    const counts = {};
    // Every fourth write and every eleventh read is carried out and never answered.
    const proxy = await startLossyProxy(place.server?.origin ?? place.minio.endpoint, ({ method, url }) => {
      const every = method === 'PUT' || (method === 'POST' && url.endsWith('receive-pack')) ? 4 : 11;
      counts[every] = (counts[every] ?? 0) + 1;
      return dropping && counts[every] % every === 0 && 'drop-reply';
    });
    onTestFinished(() => proxy.stop());
    const through = place.server
      ? { url: place.url.replace(place.server.origin, proxy.url) }
      : { url: place.url, env: place.minio.env(proxy.url) };
    await crowd(through, () => {
      dropping = true;
      return () => {
        dropping = false;
      };
    });
    const lostWrites = proxy.requests.filter(({ method, fate }) => method !== 'GET' && fate === 'drop-reply');
    expect(lostWrites.length).toBeGreaterThan(40);
  },
  600_000,
);
