import { type Message, neutralise } from '@ringi/core';
import { ChevronDown, ChevronRight, Download } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { addressIn } from '../state/api.ts';
import { useFetched } from '../state/fetching.ts';
import { useRoom } from '../state/room.ts';
import { Code } from '../text/code.tsx';
import { bytes } from '../text/format.ts';
import { Icon, Loaded } from '../ui/basics.tsx';

const SIZE = { opened: 64 * 1024, previewed: 1024 * 1024 };

const extensionOf = (path: string): string => path.slice(path.lastIndexOf('.') + 1).toLowerCase();

function Preview({ message, path }: { message: string; path: string }): JSX.Element {
  return (
    <Loaded answer={useFetched(useRoom().place, 'cat', { message, path }, 0)}>
      {({ text }) =>
        text === undefined ? (
          <p class="loading">This is not text. Download it to open it.</p>
        ) : (
          <Code text={text} language={extensionOf(path)} />
        )
      }
    </Loaded>
  );
}

interface Props {
  message: string;
  file: Message['files'][number];
  /** Opens it at once if it is a small patch. */
  eager?: boolean;
}

/** A file is shown as text or downloaded. The browser never gets to interpret one. */
export function Attachment({ message, file: { path, size }, eager }: Props): JSX.Element {
  const [open, setOpen] = useState(
    eager === true && ['patch', 'diff'].includes(extensionOf(path)) && size <= SIZE.opened,
  );
  const name = neutralise(path);
  const address = addressIn(useRoom().place, `files/${message}/${path.split('/').map(encodeURIComponent).join('/')}`);
  return (
    <div class="attachment">
      <div class="attachment-head">
        <button type="button" aria-expanded={open} disabled={size > SIZE.previewed} onClick={() => setOpen(!open)}>
          {size <= SIZE.previewed && <Icon of={open ? ChevronDown : ChevronRight} />}
          <span class="mono">{name}</span>
          <span class="faint small">{bytes(size)}</span>
        </button>
        <a class="button quiet square" href={address} download aria-label={`Download ${name}`}>
          <Icon of={Download} />
        </a>
      </div>
      {open && <Preview message={message} path={path} />}
    </div>
  );
}
