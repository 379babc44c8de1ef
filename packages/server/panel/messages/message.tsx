import { neutralise, shortId } from '@ringi/core';
import { Lock, Reply } from 'lucide';
import type { JSX } from 'preact';
import type { Excerpt } from '../../src/panel/threads.ts';
import { useLinks, useRoom } from '../state/room.ts';
import { Code } from '../text/code.tsx';
import { InlineMarkdown, Markdown } from '../text/markdown.tsx';
import { Avatar, Badge, Icon, Time } from '../ui/basics.tsx';
import { State } from '../ui/work.tsx';
import { Attachment } from './attachment.tsx';
import { toneOfVerdict } from './proposal.tsx';

const RECIPIENTS_NAMED = 4;
const PATCHES_OPENED = 2;

const listed = (ids: string[]): string =>
  ids.slice(0, RECIPIENTS_NAMED).join(', ') +
  (ids.length > RECIPIENTS_NAMED ? ` +${ids.length - RECIPIENTS_NAMED}` : '');

/** Only a stamp's or a decision's intent is a verdict. On any other message it is a word that its author chose. */
function Marks({ message }: { message: Excerpt }): JSX.Element {
  const { kind, intent, state, assign, task, id } = message;
  const isVerdict = kind === 'stamp' || kind === 'decision';
  return (
    <>
      {isVerdict && <Badge tone={toneOfVerdict(intent)}>{`${kind}: ${intent}`}</Badge>}
      {!isVerdict && kind !== 'message' && <Badge>{kind}</Badge>}
      {!isVerdict && intent && <span class="faint small">#{intent}</span>}
      {state && task !== id && <State state={state} />}
      {assign.length > 0 && task !== id && <Badge>assigns {listed(assign)}</Badge>}
      {message.private && (
        <Badge>
          <Icon of={Lock} /> private
        </Badge>
      )}
    </>
  );
}

interface Props {
  message: Excerpt;
  /** In its thread: all of its text, with its patches open. */
  whole?: boolean;
  chosen?: boolean;
}

export function MessageView({ message, whole, chosen }: Props): JSX.Element {
  const { id, from, to, subject, body, files, data } = message;
  const link = useLinks().thread(id);
  const { writable } = useRoom();
  const isHeadline = message.re === null && (body !== '' || message.kind !== 'message');
  return (
    <div class={chosen ? 'message chosen' : 'message'}>
      <Avatar id={from} />
      <div class="message-main">
        <div class="message-head">
          <span class="row grow">
            <strong>{from}</strong>
            <span class="faint small">to {listed(to)}</span>
            <Marks message={message} />
          </span>
          <a
            class="end faint small message-link"
            href={link}
            data-step={whole ? undefined : ''}
            title={`Message ${shortId(id)}`}
          >
            {writable && <Icon of={Reply} />}
            <span class="unseen">{`${writable ? 'Answer' : 'Open'} ${from}'s message of `}</span>
            <Time at={message.time} />
          </a>
        </div>
        {message.private === 'hidden' && <p class="faint">Only its sender and recipients can read this.</p>}
        {subject && (
          <p class={isHeadline ? 'subject headline' : 'subject'}>
            <InlineMarkdown text={subject} />
          </p>
        )}
        {body && <Markdown text={body} />}
        {files.map((file, index) => (
          <Attachment key={file.path} message={id} file={file} eager={whole && index < PATCHES_OPENED} />
        ))}
        {data !== undefined && (
          <details>
            <summary class="faint small">Data</summary>
            <Code text={neutralise(JSON.stringify(data, null, 2))} />
          </details>
        )}
        {message.cut && (
          <a class="small" href={link}>
            Read all of it
          </a>
        )}
      </div>
    </div>
  );
}
