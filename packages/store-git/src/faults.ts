import { isRingiError, StoreError } from '@ringi/core';
import type { Outcome } from './run.ts';
import { scrubbed } from './url.ts';

const DENIED =
  /Authentication failed|could not read (Username|Password)|Permission( to \S+)? denied|Access denied|Host key verification failed|returned error: 40[13]|not allowed to|read.only|dubious ownership/i;
const MISSING =
  /not appear to be a git repository|repository .*not (found|exported)|could not be found|returned error: 404|is this a git repository|Unable to find remote helper|transport '.*' not allowed|bad\/illegal format|URL rejected|strange (host|path)name/i;
const NEVER_CONNECTED =
  /Could(n't| not) (resolve|connect)|Failed to connect|unable to (connect|look up)|ssh: connect to host|certificate/i;
const NOISE =
  /^(remote: )?(hint:|To |Done$|\w+ (objects|deltas):|Delta compression|Total \d|Please make sure|and the repository exists|error: failed to push)/;

export const missing = (url: string, detail = ''): StoreError =>
  new StoreError('missing', scrubbed(`there is no git repository at ${url}${detail}`, url), {
    hint: 'Check the URL, and that the repository exists. Some hosts answer so when your account cannot see it.',
  });

export const denied = (url: string, reason: string): StoreError =>
  new StoreError('denied', scrubbed(`access to ${url} was denied: ${reason}`, url), {
    hint: 'ringi never prompts: check that `git push` to this URL works without asking for anything.',
  });

const tooLarge = (url: string): StoreError =>
  new StoreError('denied', scrubbed(`${url} refused the push as too large (HTTP 413)`, url), {
    hint: "Attach less, raise the server's limit, or use its SSH URL. Drop a queued message with `outbox discard`.",
  });

export class Damaged extends StoreError {
  constructor(what: string) {
    super('missing', `the git repository is damaged: ${what}`, {
      hint: 'Move it away, and write a whole one from this machine with `ringi repair`.',
    });
  }
}

/** The remote's own words, on one line and without control characters. */
export function reasonOf({ stderr, timedOut }: Pick<Outcome, 'stderr' | 'timedOut'>): string {
  if (timedOut) return 'it did not answer in time';
  const lines = stderr.split(/[\r\n]+/).map((line) => line.replace(/\p{C}/gu, ' ').trim());
  const telling = lines.filter((line) => line && line !== 'remote:' && !NOISE.test(line));
  return (
    telling
      .slice(0, 3)
      .join('; ')
      .replace(/\b(fatal|error): /g, '') || 'git gave no reason'
  );
}

export function transportFault(url: string, outcome: Outcome, action: 'read' | 'write'): StoreError {
  const reason = reasonOf({ ...outcome, stderr: scrubbed(outcome.stderr, url) }).slice(0, 400);
  if (/returned error: 413/.test(outcome.stderr)) return tooLarge(url);
  // A server that answers a push with one of these has not carried it out.
  const mayHaveWritten = /Writing objects/.test(outcome.stderr) && !/returned error: 40[134]/.test(outcome.stderr);
  if (!mayHaveWritten && DENIED.test(outcome.stderr)) return denied(url, reason);
  if (!mayHaveWritten && MISSING.test(outcome.stderr)) return missing(url, ` (${reason})`);
  if (action === 'write' && (mayHaveWritten || !NEVER_CONNECTED.test(outcome.stderr)))
    return new StoreError('unknown', scrubbed(`the push to ${url} got no answer: ${reason}`, url));
  return new StoreError('unreachable', scrubbed(`cannot reach ${url}: ${reason}`, url), {
    hint: 'Check the URL and your network, then try again.',
  });
}

/** Gives a failure of the file system the type that callers of a store expect. */
export function diskFault(error: unknown, action: 'read' | 'write'): unknown {
  if (isRingiError(error) || !(error instanceof Error) || !('code' in error)) return error;
  if (/^Z_/.test(String(error.code))) return new Damaged(`an object cannot be unpacked (${error.message})`);
  const message = `cannot ${action} the git repository: ${error.message}`;
  // A sandbox that forbids processes is like one without a network: mail should wait in the outbox.
  if ('syscall' in error && error.syscall === 'spawn')
    return new StoreError(action === 'write' ? 'unknown' : 'unreachable', message, {
      hint: 'Run this where git may be started.',
    });
  if (/^(EACCES|EPERM|EROFS)$/.test(String(error.code)))
    return new StoreError('denied', message, { hint: 'Check the permissions of that folder.', cause: error });
  if (/^(ENOSPC|EDQUOT)$/.test(String(error.code)))
    return new StoreError('denied', message, { hint: 'Free some space, then try again.' });
  return new StoreError(action === 'write' ? 'unknown' : 'unreachable', message, { hint: 'Check that disk.' });
}
