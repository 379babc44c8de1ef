import { EVERYONE, type Message, OPERATOR } from '@ringi/core';
import { Paperclip, X } from 'lucide';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { type Draft, useAction, useQuery, useRoom } from '../state/room.ts';
import { Failed, Icon } from '../ui/basics.tsx';

const emptyDraft = (): Draft => ({ text: '', to: [], files: [], key: crypto.randomUUID() });

function inlineFile(file: File): Promise<{ path: string; base64: string }> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ path: file.name, base64: String(reader.result).split(',')[1] ?? '' });
    reader.onerror = () =>
      reject({ code: 'unreadable', message: `Cannot read ${file.name}.`, hint: 'Attach it again.' });
    reader.readAsDataURL(file);
  });
}

function GrantChoice({
  none,
  chosen = '',
  choose,
}: {
  none: string;
  chosen?: string;
  choose(grant: string): void;
}): JSX.Element | null {
  const grants = useQuery('panel/payers').data?.grants ?? [];
  if (grants.length === 0) return null;
  return (
    <select aria-label="Grant" value={chosen} onChange={({ currentTarget }) => choose(currentTarget.value)}>
      <option value="">{none}</option>
      {grants.map(({ id, subject }) => (
        <option value={id}>{subject}</option>
      ))}
    </select>
  );
}

function Chip({ label, remove }: { label: string; remove(): void }): JSX.Element {
  return (
    <button type="button" class="chip" aria-label={`Remove ${label}`} onClick={remove}>
      {label} <Icon of={X} />
    </button>
  );
}

interface Props {
  /** Names its draft. */
  thread: string;
  answering?: Message;
  prompt?: string;
  /** The states that the operator may move this thread's work to. */
  moves?: string[];
  /** The operator may attach a grant to that work. */
  fundable?: boolean;
  onSent?(): void;
}

/** As in a commit message, the first line is the subject. */
export function Composer({ thread, answering, prompt, moves = [], fundable, onSent }: Props): JSX.Element | null {
  const { drafts, overview, writable, announce } = useRoom();
  const [draft, setDraft] = useState(() => drafts.get(thread) ?? emptyDraft());
  const { busy, failure, run } = useAction();
  const [touched, setTouched] = useState(drafts.has(thread));
  const picker = useRef<HTMLInputElement>(null);
  if (!writable) return null;

  const { text, to, files, task, key } = draft;
  const state = moves.find((move) => move === draft.state);
  const grant = ((task || fundable) && draft.grant) || undefined;
  const isEmpty = !(text.trim() || files.length > 0 || state || (answering && grant));
  const isPrivate = draft.private ?? answering?.private !== undefined;
  const edit = (change: Partial<Draft>): void => {
    // What was begun in private stays so, whichever message of the thread it ends up answering.
    const edited = {
      ...(drafts.get(thread) ?? draft),
      ...(isPrivate && { private: true }),
      ...change,
      key: crypto.randomUUID(),
    };
    drafts.set(thread, edited);
    setDraft(edited);
  };

  async function send(event: Event): Promise<void> {
    event.preventDefault();
    if (isEmpty) return;
    const [first = '', ...rest] = text.trim().split('\n');
    // A fence's first line is no subject, and the rest would not render without it.
    const [subject, body] = /^(?:```|~~~)/.test(first)
      ? ['', text.trim()]
      : [first, rest.join('\n').replace(/^\n+/, '')];
    const unspoken = state ? `Moved to ${state}` : grant ? 'This now has a budget' : '';
    const sent = await run('send', async () => ({
      ...{ subject: text.trim() ? subject : unspoken, body, task, state, grant, key },
      re: answering?.id,
      to: to.length > 0 ? to : undefined,
      private: isPrivate || undefined,
      files: files.length > 0 ? await Promise.all(files.map(inlineFile)) : undefined,
    }));
    if (!sent) return;
    drafts.delete(thread);
    setDraft({ ...emptyDraft(), to, private: draft.private });
    announce(sent.queued ? 'Queued: the store cannot be reached.' : 'Sent.');
    onSent?.();
  }

  const answered = answering && (answering.from === OPERATOR ? answering.to : [answering.from]);
  const usual = !answered || answered[0] === EVERYONE ? 'everyone' : answered.join(', ');
  const others = overview.members.filter(({ id }) => id !== OPERATOR && !to.includes(id));
  const check = (label: string, checked: boolean, change: (on: boolean) => void): JSX.Element => (
    <label class="check">
      <input type="checkbox" checked={checked} onChange={({ currentTarget }) => change(currentTarget.checked)} />{' '}
      {label}
    </label>
  );

  return (
    <form class={touched ? 'composer' : 'composer resting'} onSubmit={send} onFocusIn={() => setTouched(true)}>
      <Failed failure={failure} />
      <textarea
        aria-label={answering ? 'Reply' : 'Message'}
        placeholder={prompt ?? (answering ? `Answer ${usual}…` : 'Write. The first line is the subject.')}
        value={text}
        readOnly={busy}
        onInput={({ currentTarget }) => edit({ text: currentTarget.value })}
        onKeyDown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && send(event)}
      />
      <div class="row">
        {to.map((id) => (
          <Chip label={id} remove={() => edit({ to: to.filter((other) => other !== id) })} />
        ))}
        <select
          aria-label="Add a recipient"
          value=""
          onChange={({ currentTarget }) => edit({ to: [...to, currentTarget.value] })}
        >
          <option value="">{to.length > 0 ? 'Also to…' : `To ${usual}`}</option>
          {others.map(({ id }) => (
            <option key={id} value={id}>
              {id}
            </option>
          ))}
        </select>
        {moves.length > 0 && (
          <select
            aria-label="State"
            value={state ?? ''}
            onChange={({ currentTarget }) => edit({ state: currentTarget.value })}
          >
            <option value="">Keep its state</option>
            {moves.map((move) => (
              <option value={move}>Move to {move}</option>
            ))}
          </select>
        )}
        {!answering && check('Task', task === true, (on) => edit({ task: on || undefined }))}
        {(task || fundable) && (
          <GrantChoice none={task ? 'No grant' : 'Add a grant'} chosen={grant} choose={(id) => edit({ grant: id })} />
        )}
        {(to.length > 0 || isPrivate || usual !== 'everyone') &&
          check('Private', isPrivate, (on) => edit({ private: on }))}
        {files.map((file) => (
          <Chip label={file.name} remove={() => edit({ files: files.filter((other) => other !== file) })} />
        ))}
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ currentTarget }) => {
            edit({ files: [...files, ...(currentTarget.files ?? [])] });
            currentTarget.value = '';
          }}
        />
        <span class="row end">
          <button
            type="button"
            class="button quiet square"
            aria-label="Attach files"
            onClick={() => picker.current?.click()}
          >
            <Icon of={Paperclip} />
          </button>
          <button type="submit" class="button primary" disabled={busy || isEmpty}>
            Send
          </button>
        </span>
      </div>
    </form>
  );
}
