import type { Remarks } from '@ringi/app';
import { type Head, type Message, neutralise, type SignalCheck, shortId, type Verification } from '@ringi/core';
import { oneLine } from '@ringi/core/internals';
import { columns, count, lines, paragraphs, type Renderers, type Style } from './style.ts';

const EXCLUDED_SHOWN = 20;

function verify({ ok, entries, excluded, alarms }: Verification, { green, red, dim }: Style): string {
  const rows = excluded
    .slice(0, EXCLUDED_SHOWN)
    .map(({ slot, verdict, reason }) => [`slot ${slot}`, verdict, dim(reason)]);
  return lines(
    ok
      ? `${green('OK:')} ${count(entries, 'entry', 'entries')}; every hash, signature and attachment holds.`
      : `${red('FAILED:')} ${count(alarms.length, 'alarm')} in ${count(entries, 'entry', 'entries')}.`,
    excluded.length > 0 && `${count(excluded.length, 'slot')} without effect:`,
    columns(rows, '  '),
    excluded.length > EXCLUDED_SHOWN && dim('  --json lists the rest.'),
  );
}

function signals(
  { signals: all, repaired, rest }: SignalCheck & { rest: number },
  { green, red, dim, cyan }: Style,
): string {
  const paint = { ok: green, private: dim, missing: red, forged: red };
  const rows = all.map(({ slot, name, status }) => {
    const [kind = '', subject = ''] = name.split('/');
    return [dim(`slot ${slot}`), cyan(oneLine(shortId(subject), 20)), oneLine(kind, 80), paint[status](status)];
  });
  return lines(
    rest > 0 && dim(`${count(rest, 'earlier signal')} checked too; list all with -n 0`),
    columns(rows) || 'No signals yet.',
    repaired > 0 && `Added ${count(repaired, 'missing marker')}.`,
  );
}

/** In a fence longer than any run of backticks inside, so that a renderer shows the text and obeys none of it. */
function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}text\n${neutralise(text).trimEnd()}\n${fence}`;
}

function markdown({ id, from, to, time, kind, state, re, subject, body, files, private: privacy }: Message): string {
  const facts = [time, kind !== 'message' && kind, state, re && `re ${shortId(re)}`, privacy && 'private']
    .filter(Boolean)
    .join(' · ');
  const attached = files.map(({ path, size, sha256 }) => `${path}  ${size} bytes  sha256:${sha256}`).join('\n');
  return `${paragraphs(`### ${shortId(id)}: ${from} → ${to.join(', ')}`, facts, fenced(paragraphs(subject, body)), attached && 'Attached:', attached && fenced(attached))}\n`;
}

export const renderers: Renderers = {
  head: ({ slot, hash }: Head): string => `${slot} ${hash}`,
  verify,
  signals,
  export: ({ stale: _stale, notes: _notes, alarms: _alarms, ...message }: Message & Remarks, { input }): string =>
    String(input.format).trim().toLowerCase() === 'md' ? markdown(message) : JSON.stringify(message),
};
