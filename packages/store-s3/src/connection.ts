import type { ClientRequest } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { S3Client, type S3ClientConfig } from '@aws-sdk/client-s3';
import { explain, isThrottled, isTransient, regionOf } from './faults.ts';
import { Watchdog } from './watchdog.ts';

export interface S3StoreOptions {
  /** Endpoint, credentials and the like. What is left out comes from the AWS SDK's usual settings. */
  client?: S3ClientConfig;
  /** How long a request may go without progress. The default is 15 seconds. */
  timeoutMs?: number;
}

export interface RequestOptions {
  stop?: AbortSignal;
  /** The size of the body that is sent. */
  size?: number;
}

const ATTEMPTS = 5;
const RETRY_JITTER_MS = 100;
/** Rate limits are counted by the second, so the pauses must add up to more than that. */
const THROTTLED_PAUSE_MS = 400;
/** Bytes that were handed to the kernel show no progress, so a slow line gets time to drain them. */
const SOCKET_BUFFER_BYTES = 4 * 1024 * 1024;
const SLOWEST_BYTES_PER_MS = 50;

/** The SDK's client under our own time limit and retries. The SDK's retries would hide that a write is in doubt. */
export class Connection {
  readonly client: S3Client;
  readonly #url: string;
  readonly #timeoutMs: number;
  #bucketRegion: string | undefined;

  constructor(url: string, { client = {}, timeoutMs = 15_000 }: S3StoreOptions) {
    this.#url = url;
    this.#timeoutMs = timeoutMs;
    const usual = new S3Client(client).config;
    let usualRegion: Promise<string> | undefined;
    this.client = new S3Client({
      // Several compatible servers reject the SDK's default checksums, and core checks every byte itself.
      requestChecksumCalculation: 'WHEN_REQUIRED',
      responseChecksumValidation: 'WHEN_REQUIRED',
      // A server of one's own seldom has a DNS name for each bucket.
      endpointProvider: (params, context) =>
        usual.endpointProvider({ ...params, ForcePathStyle: client.forcePathStyle ?? !!params.Endpoint }, context),
      // With no logger the SDK prints failures to stderr, which are ours to retry or explain.
      logger: { debug() {}, info() {}, warn() {}, error() {} },
      ...client,
      region: async () => {
        usualRegion ??= usual.region().catch(() => 'us-east-1');
        return this.#bucketRegion ?? usualRegion;
      },
      maxAttempts: 1,
    });
    // MinIO closes a connection after it turns a write down, without saying so. Reused, it would fail the next request.
    this.client.middlewareStack.add(
      (next) => async (args) => {
        const result = await next(args);
        const { statusCode, body } = result.response as { statusCode: number; body?: { req?: ClientRequest } };
        if (statusCode >= 400 && body?.req?.method === 'PUT') body.req.shouldKeepAlive = false;
        return result;
      },
      { step: 'deserialize', priority: 'low' },
    );
  }

  /** Runs `send` until it succeeds, fails for good or runs out of attempts. */
  async request<T>(send: (watchdog: Watchdog) => Promise<T>, { stop, size = 0 }: RequestOptions = {}): Promise<T> {
    const limit = this.#timeoutMs + Math.round(Math.min(size, SOCKET_BUFFER_BYTES) / SLOWEST_BYTES_PER_MS);
    for (let attempt = 1; ; attempt++) {
      stop?.throwIfAborted();
      const watchdog = new Watchdog(limit);
      const onStop = () => watchdog.abort(stop?.reason);
      const region = await this.client.config.region();
      let pause = Math.random() * RETRY_JITTER_MS;
      stop?.addEventListener('abort', onStop);
      try {
        return await watchdog.wait(send(watchdog));
      } catch (error) {
        watchdog.abort(error);
        if (isThrottled(error)) pause += THROTTLED_PAUSE_MS;
        const moved = (regionOf(error) ?? region) !== region;
        if (moved) this.#bucketRegion = regionOf(error);
        if (attempt === ATTEMPTS || !(moved || isTransient(error))) throw explain(error, this.#url);
      } finally {
        stop?.removeEventListener('abort', onStop);
      }
      await sleep(pause * attempt);
    }
  }
}
