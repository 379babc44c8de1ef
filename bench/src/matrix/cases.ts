import { type Hub, Identity, type Room } from 'ringi';
import { BODY } from '../fill.ts';

/** The library's handles, which prepare each call of every interface. `me` is the seat that makes the call. */
export interface Stage {
  hub: Hub;
  operator: Room;
  me: Room;
  /** A word that no earlier call has used. */
  fresh: string;
}

export interface Call {
  input: Record<string, unknown>;
  /** The same through the library, where it has such a call. */
  library?(): unknown;
}

export type Prepare = (stage: Stage) => Call | Promise<Call>;

const TEXT = { subject: 'Status', body: BODY };
const REPO = 'https://example.invalid/repo';
const LENS = { title: 'Release', blocks: [{ type: 'text', text: BODY }] };

const mail = async ({ operator, me }: Stage, more: object = {}): Promise<string> =>
  (await operator.send({ ...TEXT, to: [me.me], ...more })).id;
const offer = async ({ operator }: Stage): Promise<string> => (await operator.send({ ...TEXT, claimable: true })).id;

/** A call that needs nothing prepared. */
const plainly =
  (library?: (stage: Stage) => unknown, input: Call['input'] = {}): Prepare =>
  (stage) => ({ input, library: library && (() => library(stage)) });

/** A call about one record, whose id goes into `field`. */
const about =
  (
    field: string,
    prepare: (stage: Stage) => Promise<string>,
    library?: (stage: Stage, id: string) => unknown,
    input: Call['input'] = {},
  ): Prepare =>
  async (stage) => {
    const id = await prepare(stage);
    return { input: { [field]: id, ...input }, library: library && (() => library(stage, id)) };
  };

/** A library read shows other machines' writes only after this, which every other interface includes. */
const synced =
  <A extends unknown[]>(read: (stage: Stage, ...rest: A) => unknown) =>
  async (stage: Stage, ...rest: A): Promise<unknown> => {
    await stage.me.sync();
    return read(stage, ...rest);
  };

const fresh = async (stage: Stage): Promise<string> => stage.fresh;
const boardKey = async ({ me, fresh }: Stage): Promise<string> => (await me.board.set(fresh, TEXT)).key;
const newRoom = async ({ hub, fresh }: Stage): Promise<string> => (await hub.createRoom(fresh)).name;

const newMail =
  (library: (me: Room) => Promise<unknown>): Prepare =>
  async (stage) => {
    await stage.me.inbox.markShown(stage.me.inbox.read({ limit: 0 }).messages);
    await mail(stage);
    return { input: {}, library: () => library(stage.me) };
  };

/** By operation. The others are in the `TIMED` of another suite, which `test/bench.test.ts` checks. */
export const CASES: Record<string, Prepare> = {
  send: plainly(({ me }) => me.send({ ...TEXT, to: ['operator'] }), { ...TEXT, to: ['operator'] }),
  reply: about(
    'message',
    (stage) => mail(stage, { task: true }),
    ({ me }, id) => me.reply(id, { ...TEXT, state: 'completed' }),
    { ...TEXT, state: 'completed' },
  ),
  inbox: newMail(async (me) => {
    await me.sync();
    await me.inbox.markShown(me.inbox.read().messages);
  }),
  wait: newMail(async (me) => me.inbox.markShown((await me.inbox.wait()).messages)),
  log: plainly(synced(({ me }) => me.messages.list())),
  read: about(
    'message',
    mail,
    synced(({ me }, id) => me.messages.get(id)),
  ),
  thread: about(
    'message',
    mail,
    synced(({ me }, id) => me.messages.thread(id)),
  ),
  search: plainly(
    synced(({ me }) => me.messages.search('retry cache')),
    { words: ['retry', 'cache'] },
  ),
  cat: about(
    'message',
    (stage) => mail(stage, { files: [{ path: 'fix.patch', bytes: Buffer.from(BODY) }] }),
    ({ me }, id) => me.messages.file(id, 'fix.patch'),
    { path: 'fix.patch' },
  ),
  tasks: plainly(synced(({ me }) => me.tasks.list({ limit: 100 }))),
  claim: about('task', offer, ({ me }, id) => me.tasks.claim(id)),
  release: about(
    'task',
    async (stage) => (await stage.me.tasks.claim(await offer(stage))).id,
    ({ me }, id) => me.tasks.release(id),
  ),
  retry: about(
    'task',
    async ({ me }) => {
      const { id } = await me.send({ ...TEXT, task: true, assign: [me.me] });
      await me.reply(id, { subject: 'No luck', state: 'failed' });
      return id;
    },
    ({ me }, id) => me.tasks.retry(id),
  ),
  take: about(
    'task',
    (stage) => mail(stage, { task: true }),
    ({ me }, id) => me.tasks.take(id),
  ),
  profile: plainly(synced(({ me }) => me.info().profile)),
  'board set': about('key', fresh, ({ me }, key) => me.board.set(key, TEXT), { value: TEXT }),
  'board get': about(
    'key',
    boardKey,
    synced(({ me }, key) => me.board.get(key)),
  ),
  'board list': plainly(synced(({ me }) => me.board.list())),
  'board patch': plainly(({ me }) => me.board.patch({ a: 1, b: 2 }), { values: { a: 1, b: 2 } }),
  'board delete': about('key', boardKey, ({ me }, key) => me.board.delete(key)),
  'board schema': plainly(synced(({ me }) => me.board.schema())),
  reserve: ({ me, fresh }) => ({
    input: { paths: [`${fresh}/*.ts`], repo: REPO },
    library: () => me.reservations.reserve([{ repo: REPO, path: `${fresh}/*.ts` }]),
  }),
  reservations: plainly(synced(({ me }) => me.reservations.list())),
  unreserve: async ({ me, fresh }) => {
    await me.reservations.reserve([{ repo: REPO, path: fresh }]);
    return { input: {}, library: () => me.reservations.release() };
  },
  propose: plainly(({ me }) => me.decisions.propose({ ...TEXT, decider: 'operator' }), {
    ...TEXT,
    decider: 'operator',
  }),
  stamp: about(
    'proposal',
    async ({ operator, me }) =>
      (await operator.decisions.propose({ ...TEXT, decider: 'operator', reviewers: [me.me] })).id,
    ({ me }, id) => me.decisions.stamp(id, 'approve', TEXT),
    { verdict: 'approve', ...TEXT },
  ),
  decide: about(
    'proposal',
    async ({ operator, me }) => (await operator.decisions.propose({ ...TEXT, decider: me.me })).id,
    ({ me }, id) => me.decisions.decide(id, 'approved', TEXT),
    { verdict: 'approved', ...TEXT },
  ),
  proposals: plainly(synced(({ me }) => me.decisions.proposals())),
  'grant create': plainly(({ operator }) => operator.decisions.createGrant({ ...TEXT, budget: { runs: 5 } }), {
    ...TEXT,
    budget: 'runs=5',
  }),
  'grant attach': async (stage) => {
    const { id } = await stage.operator.decisions.createGrant({ ...TEXT, budget: { runs: 5 } });
    return { input: { grant: id, tasks: [await offer(stage)] } };
  },
  grants: plainly(synced(({ me }) => me.decisions.grants())),
  runs: plainly(synced(({ me }) => me.runs.list())),
  halt: async ({ operator }) => {
    await operator.runs.halt();
    return { input: { lift: true }, library: () => operator.runs.lift() };
  },
  'lens set': plainly(undefined, { id: 'release', lens: LENS }),
  'lens show': plainly(undefined, { id: 'release' }),
  'lens list': plainly(),
  'lens retire': about('id', ({ me, fresh }) => me.board.set(`lens/${fresh}`, LENS).then(() => fresh)),
  members: plainly(synced(({ me }) => me.members.list())),
  whoami: plainly(),
  status: about('text', fresh, ({ me }, text) => me.members.setStatus('busy', text), { state: 'busy' }),
  card: about('about', fresh, ({ me }, text) => me.members.setCard({ about: text })),
  head: plainly(synced(({ me }) => me.head())),
  'outbox list': plainly(({ me }) => me.outbox.list()),
  where: plainly(),
  brief: plainly(),
  'convene list': plainly(),
  'hub show': plainly(({ hub }) => hub.sync().then(() => hub.contract())),
  'room list': plainly(({ hub }) => hub.sync().then(() => hub.rooms())),
  'room invite': plainly(({ hub }) => hub.invite('r')),
  'room uninvite': async ({ hub, operator }) => {
    await hub.invite('r');
    return { input: {}, library: () => operator.members.uninvite() };
  },
  'room admit': ({ operator, fresh }) => {
    const key = Identity.generate().publicKey;
    return { input: { agent: fresh, key }, library: () => operator.members.admit(fresh, key) };
  },
  'room remove': about(
    'agent',
    ({ operator, fresh }) => operator.members.admit(fresh, Identity.generate().publicKey).then(() => fresh),
    ({ operator }, agent) => operator.members.remove(agent),
  ),
  'room rebase-contract': plainly(({ hub }) => hub.rebaseContract('r'), { name: 'r' }),
  'room archive': about('name', newRoom, ({ hub }, name) => hub.archiveRoom(name)),
  'room create': about('name', fresh, ({ hub }, name) => hub.createRoom(name)),
  signals: plainly(({ me }) => me.signals()),
  verify: plainly(({ me }) => me.verify()),
  export: plainly(),
};

/** These read the whole room by design. */
export const WHOLE_ROOM: readonly string[] = ['signals', 'verify', 'export'];
