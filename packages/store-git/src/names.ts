import { RingiError, type Signal } from '@ringi/core';

const WORD = '[a-z0-9]+(?:[._-][a-z0-9]+)*';
const LOG = new RegExp(`^${WORD}$`);
const SIGNAL = new RegExp(`^${WORD}/${WORD}$`);
const TAG = new RegExp(`^(${WORD}/${WORD})/(0|[1-9]\\d{0,14})$`);

/** Git refuses a ref with a part that ends in `.lock`, and `state.lock` is a fair signal. */
const escaped = (name: string): string => name.replace(/\.lock(?=\/|$)/g, '+lock');

function checked(what: string, name: string, pattern: RegExp): string {
  if (pattern.test(name)) return name;
  throw new RingiError('bad-name', `${JSON.stringify(name)} is not a valid ${what}`, { kind: 'usage' });
}

export const checkedLog = (log: string): string => checked('log name', log, LOG);

export const checkedDigest = (digest: string): string => checked('SHA-256 digest', digest, /^[0-9a-f]{64}$/);

export const branchOf = (log: string): string => `refs/heads/ringi/${escaped(checkedLog(log))}`;

export const tagPrefixOf = (log: string): string => `refs/tags/ringi/${escaped(checkedLog(log))}/`;

export const tagOf = (log: string, { name, slot }: Signal): string =>
  `${tagPrefixOf(log)}${escaped(checked('signal name', name, SIGNAL))}/${slot}`;

export function signalOf(log: string, tag: string): Signal | undefined {
  const [, name, slot] = TAG.exec(tag.slice(tagPrefixOf(log).length).replaceAll('+lock', '.lock')) ?? [];
  return name ? { slot: Number(slot), name } : undefined;
}
