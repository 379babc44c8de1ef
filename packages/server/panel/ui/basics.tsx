import type { Figure } from '@ringi/app/lens';
import { OPERATOR } from '@ringi/core';
import { CircleAlert, type IconNode, Info, TriangleAlert } from 'lucide';
import { type ComponentChildren, h, type JSX } from 'preact';
import type { Failure } from '../state/api.ts';
import type { Answer } from '../state/fetching.ts';
import { moment, number } from '../text/format.ts';
import { InlineMarkdown } from '../text/markdown.tsx';

export type Tone = 'plain' | 'info' | 'good' | 'warn' | 'bad';
type Parent = { children?: ComponentChildren };

export function Icon({ of }: { of: IconNode }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      {of.map(([tag, attributes]) => h(tag, attributes))}
    </svg>
  );
}

export function Badge({ tone = 'plain', children }: Parent & { tone?: Tone }): JSX.Element {
  return <span class={`badge ${tone}`}>{children}</span>;
}

/** Hues stay clear of the operator's vermilion, so that no name can borrow it. */
const hueOf = (id: string): number => 75 + [...id].reduce((sum, letter) => (sum * 37 + letter.charCodeAt(0)) % 263, 11);

export function Avatar({ id }: { id: string }): JSX.Element {
  return (
    <span class={id === OPERATOR ? 'avatar operator' : 'avatar'} style={{ '--hue': hueOf(id) }} aria-hidden="true">
      {id.slice(0, 2)}
    </span>
  );
}

export function Agent({ id }: { id: string }): JSX.Element {
  return (
    <span class="agent">
      <Avatar id={id} />
      {id}
    </span>
  );
}

export function Time({ at }: { at: string }): JSX.Element {
  return (
    <time dateTime={at} title={at}>
      {moment(at)}
    </time>
  );
}

export function Notice({
  tone,
  title,
  hint,
  children,
}: Parent & { tone: Tone; title: string; hint?: string }): JSX.Element {
  return (
    <div class={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <Icon of={tone === 'bad' ? CircleAlert : tone === 'warn' ? TriangleAlert : Info} />
      <p>
        <strong>{title}</strong> {hint?.split('`').map((part, index) => (index % 2 ? <code>{part}</code> : part))}
      </p>
      {children}
    </div>
  );
}

export function Failed({ failure }: { failure: Failure | undefined }): JSX.Element | null {
  return failure ? <Notice tone="bad" title={failure.message} hint={failure.hint} /> : null;
}

/** Once there is something to show it stays, and the shell reports a server that has gone. */
export function Loaded<T>({
  answer,
  children,
}: {
  answer: Answer<T>;
  children(data: T): ComponentChildren;
}): ComponentChildren {
  if (answer.data) return children(answer.data);
  return answer.failure ? <Failed failure={answer.failure} /> : <p class="loading">Loading…</p>;
}

export function Empty({ icon, title, hint }: { icon: IconNode; title: string; hint: string }): JSX.Element {
  return (
    <div class="empty">
      <Icon of={icon} />
      <h2>{title}</h2>
      <InlineMarkdown text={hint} />
    </div>
  );
}

export function Section({
  title,
  aside,
  children,
}: Parent & { title: string; aside?: ComponentChildren }): JSX.Element {
  return (
    <section class="section">
      <header class="row">
        <h2>{title}</h2>
        {aside && <span class="row end">{aside}</span>}
      </header>
      {children}
    </section>
  );
}

export function Figures({ items }: { items: Figure[] }): JSX.Element {
  return (
    <dl class="figures">
      {items.map(({ label, value, unit, note, tone }) => (
        <div>
          <dt>{label}</dt>
          <dd class={`figure ${tone ?? 'plain'}-text`}>
            {typeof value === 'number' ? number(value) : value} {unit && <small>{unit}</small>}
          </dd>
          {note && <dd class="faint small">{note}</dd>}
        </div>
      ))}
    </dl>
  );
}

interface TableProps {
  label: string;
  columns: string[];
  rows: ComponentChildren[][];
  /** The columns that are set to the right. */
  numeric?: number[];
}

export function Table({ label, columns, rows, numeric = [] }: TableProps): JSX.Element {
  const side = (column: number): string | undefined => (numeric.includes(column) ? 'right' : undefined);
  return (
    <div class="table" tabIndex={0}>
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map((name, column) => (
              <th class={side(column)}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr>
              {row.map((cell, column) => (
                <td class={side(column)}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
