import { Readable } from 'node:stream';
import { isStoreError, type NewEntry } from '@ringi/core';
import { isName } from '@ringi/core/internals';
import { type Claim, encodeSlots, isHash, RELAY, verifyRequest } from '@ringi/core/relay';
import { Hono } from 'hono';
import { addressOf, type Env, type HttpContext, whenClosed, wholeNumber } from '../http/context.ts';
import { badRequest, HttpError, jsonResponse } from '../http/errors.ts';
import type { Meter } from '../http/limits.ts';
import type { Site } from '../http/site.ts';
import { Gate } from './gate.ts';
import { type Place, type RelayedLog, RelayedLogs } from './logs.ts';
import { Upload } from './upload.ts';

export interface RelayOptions {
  place(name: string): Place | Promise<Place>;
  site: Site;
  meter: Meter;
  /** Ends waiting requests. */
  stop: AbortSignal;
  report(error: unknown): void;
}

const LOG_NAME = /^(?=.{1,100}$)[a-z0-9]+(?:[._-][a-z0-9]+)*$/;
const BINARY = { 'content-type': 'application/octet-stream' };
const KNOWN_KEYS = 100_000;
/** Entries from an unknown key are judged only once they are all in memory, so few large ones may come at a time. */
const UNKNOWN_UPLOADS = { atOnce: 4, pastBytes: 64 * 1024 };
const tooManyUploads = (): HttpError =>
  new HttpError(
    429,
    'too-many-uploads',
    `The relay takes ${UNKNOWN_UPLOADS.atOnce} large uploads at a time from keys that it does not know.`,
    'Try again.',
  );
const done = (): Response => new Response(null, { status: 204 });

function claimOf({ env: { incoming } }: HttpContext, site: Site): Claim {
  const claim = verifyRequest(incoming.headers.authorization ?? '', incoming.method ?? '', incoming.url ?? '');
  if (!claim || !site.answersTo(claim.host)) {
    const hint = 'Use ringi, or /client/ringi.js. Behind a proxy, the relay needs --url and an unchanged path.';
    throw new HttpError(401, 'unsigned', 'The request is not signed for this relay.', hint);
  }
  const skew = Math.abs(Date.now() - claim.time);
  if (skew <= RELAY.skewMs) return claim;
  const message = `This machine's clock is ${Math.round(skew / 60_000)} minutes from the relay's, and may be ${RELAY.skewMs / 60_000}.`;
  throw new HttpError(401, 'clock-skew', message, 'Set the clock, then try again.');
}

/** Only as far as the roster has read: a later slot may be one that this reader was removed before. */
async function pageOf({ store, name, roster }: RelayedLog, from: number, limit: number): Promise<Response> {
  const { length, last } = roster;
  const wanted = Math.min(limit, RELAY.batchSlots, length - from);
  const slots: Uint8Array[] = last && wanted === 1 && from === length - 1 ? [last] : [];
  let bytes = 0;
  if (slots.length < wanted) {
    for await (const batch of store.read(name, from, { limit: wanted })) {
      for (const slot of batch) {
        if (bytes > RELAY.batchBytes) break;
        slots.push(slot);
        bytes += slot.length;
      }
      if (bytes > RELAY.batchBytes) break;
    }
  }
  const more = from + slots.length < length ? '1' : '0';
  return new Response(encodeSlots(slots), { headers: { ...BINARY, [RELAY.moreHeader]: more } });
}

async function appendAll({ store, name }: RelayedLog, from: number, entries: NewEntry[]): Promise<number> {
  if (store.appendMany && entries.length > 1) return store.appendMany(name, from, entries);
  for (const [index, entry] of entries.entries()) {
    if ((await store.append(name, from + index, entry)) === 'taken') return index;
  }
  return entries.length;
}

/** The routes under `/relay`. */
export function relayRoutes({ place: placeNamed, site, meter, stop, report }: RelayOptions): Hono<Env> {
  const logs = new RelayedLogs();
  /** Keys cost nothing to make, so a key is metered by its address until it has been let in. */
  const admitted = new Set<string>();
  let unknownUploads = 0;

  const route =
    (handle: (c: HttpContext, gate: Gate, claim: Claim) => Promise<Response>) =>
    async (c: HttpContext): Promise<Response> => {
      const { place: placeName = '', log = '' } = c.req.param();
      let claim: Claim | undefined;
      try {
        claim = claimOf(c, site);
      } finally {
        meter.request(claim && admitted.has(claim.key) ? claim.key : addressOf(c));
      }
      if (!isName(placeName) || !LOG_NAME.test(log)) throw badRequest('That names no log.', 'Check the URL.');
      try {
        const place = await placeNamed(placeName);
        return await handle(c, new Gate(logs, place, log, await logs.open(place, log), claim), claim);
      } catch (error) {
        if (!isStoreError(error)) throw error;
        // The store's own words name paths and buckets, which are the operator's business.
        report(error);
        const status = error.fault === 'unknown' ? 502 : 503;
        throw new HttpError(status, error.code, "The relay's store failed.", "The relay's operator can see why.");
      }
    };

  function admit(allowed: boolean, gate: Gate, { key }: Claim): void {
    if (!allowed) throw gate.refusal();
    if (admitted.size >= KNOWN_KEYS) admitted.clear();
    admitted.add(key);
  }

  async function append(c: HttpContext, gate: Gate, claim: Claim): Promise<Response> {
    const from = wholeNumber('from', c.req.query('from'));
    const { length } = gate.log.roster;
    const mayWrite = await gate.mayWrite();
    if (from > length || (from < length && (mayWrite || (await gate.mayRead())))) {
      admit(await gate.mayRead(), gate, claim);
      if (from < length) return jsonResponse({ stored: 0 });
      throw new HttpError(409, 'slot-gap', `The log ends before slot ${from}.`, 'If it lost data, run `ringi repair`.');
    }
    const counts = !mayWrite && !(Number(c.req.header('content-length')) <= UNKNOWN_UPLOADS.pastBytes);
    if (counts && unknownUploads >= UNKNOWN_UPLOADS.atOnce) throw tooManyUploads();
    const upload = new Upload(c.env.incoming);
    unknownUploads += Number(counts);
    try {
      const manifest = await upload.manifest(claim.json);
      const slots = await upload.slots(manifest);
      if (!mayWrite) await gate.requireVouched(from, manifest, slots);
      const stored = await upload.withEntries(manifest, slots, (entries) => appendAll(gate.log, from, entries));
      gate.log.touch();
      return jsonResponse({ stored });
    } finally {
      unknownUploads -= Number(counts);
      await upload.release();
    }
  }

  async function changed(c: HttpContext, gate: Gate, claim: Claim): Promise<Response> {
    admit(await gate.mayRead(), gate, claim);
    const after = wholeNumber('after', c.req.query('after'), -1);
    const closeStream = meter.openStream(claim.key);
    const over = new AbortController();
    const end = (): void => over.abort();
    const timer = setTimeout(end, RELAY.waitMs);
    for (const signal of [stop, whenClosed(c)]) signal.addEventListener('abort', end, { signal: over.signal });
    await gate.log.changed(after, over.signal);
    end();
    clearTimeout(timer);
    closeStream();
    return done();
  }

  return new Hono<Env>()
    .post('/:place/:log/slots', route(append))
    .get('/:place/:log/changed', route(changed))
    .get(
      '/:place/:log/slots',
      route(async (c, gate, claim) => {
        const from = wholeNumber('from', c.req.query('from'));
        const limit = wholeNumber('limit', c.req.query('limit'));
        // After a wipe nobody is a member, and members must be able to see that.
        if (gate.log.roster.length === 0) return pageOf(gate.log, from, 0);
        const { length } = gate.log.roster;
        admit(await gate.mayRead(), gate, claim);
        return pageOf(gate.log, from, Math.min(limit, length - from));
      }),
    )
    .get(
      '/:place/:log/blobs/:digest',
      route(async (c, gate, claim) => {
        admit(await gate.mayRead(), gate, claim);
        const digest = c.req.param('digest');
        if (!isHash(digest)) throw badRequest('That is not a SHA-256 digest.', 'Give 64 hex digits.');
        const chunks = await gate.log.store.blob(gate.log.name, wholeNumber('slot', c.req.query('slot')), digest);
        return chunks
          ? new Response(Readable.toWeb(Readable.from(chunks)) as ReadableStream, { headers: BINARY })
          : done();
      }),
    )
    .get(
      '/:place/:log/signals',
      route(async (_c, gate, claim) => {
        admit(await gate.mayRead(), gate, claim);
        return jsonResponse({ signals: (await gate.log.store.signals?.list(gate.log.name)) ?? [] });
      }),
    )
    .post(
      '/:place/:log/signals',
      route(async (c, gate, claim) => {
        admit(await gate.mayWrite(), gate, claim);
        const upload = new Upload(c.env.incoming);
        const { signals } = await upload.signals(claim.json).finally(() => upload.release());
        await gate.log.store.signals?.add(gate.log.name, signals);
        return done();
      }),
    )
    .delete(
      '/:place/:log',
      route(async (_c, gate, claim) => {
        admit(await gate.isRoot(), gate, claim);
        await gate.log.store.erase?.(gate.log.name);
        gate.log.touch();
        return done();
      }),
    );
}
