import { Lock } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { HubRooms } from '../../src/panel/rooms.ts';
import { useFetched } from '../state/fetching.ts';
import { hrefOf } from '../state/route.ts';
import { Badge, Icon, Loaded, Notice, Time } from '../ui/basics.tsx';
import { Dialog } from '../ui/controls.tsx';

const ROOMS_LISTED = 50;

export function RoomList({ hubs, onChosen }: { hubs: HubRooms[]; onChosen?(): void }): JSX.Element {
  const [words, setWords] = useState('');
  const found = hubs
    .flatMap(({ hub, rooms }) => rooms.map((room) => ({ hub, ...room })))
    .filter(({ hub, name }) => `${hub}:${name}`.includes(words.trim().toLowerCase()))
    .sort((a, b) => Number(a.archived) - Number(b.archived));

  function pressed(event: KeyboardEvent): void {
    const stops = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>('input, a')];
    const at = stops.indexOf(event.target as HTMLElement);
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (by) stops[at + by]?.focus();
    else if (event.key === 'Enter' && at === 0) stops[1]?.click();
    else return;
    event.preventDefault();
  }

  return (
    <nav class="rooms" aria-label="Rooms" onKeyDown={pressed}>
      <input
        ref={(input) => void (words === '' && input?.focus())}
        aria-label="Find a room"
        placeholder="Find a room"
        onInput={({ currentTarget }) => setWords(currentTarget.value)}
      />
      {found.slice(0, ROOMS_LISTED).map(({ hub, name, sealed, archived, created }) => (
        <a key={`${hub}:${name}`} class="row" href={hrefOf({ hub, room: name })} onClick={onChosen}>
          <strong>{name}</strong> <span class="faint">{hub}</span>
          {sealed && (
            <Badge>
              <Icon of={Lock} /> sealed
            </Badge>
          )}
          {archived && <Badge>archived</Badge>}
          <span class="end faint small">
            <Time at={created} />
          </span>
        </a>
      ))}
      {found.length === 0 && <p class="loading">No room has that name.</p>}
      {found.length > ROOMS_LISTED && <p class="loading">Type to find the other {found.length - ROOMS_LISTED}.</p>}
      {hubs.map(
        ({ hub, problem }) => problem && <Notice tone="warn" title={`The hub ${hub} may have more.`} hint={problem} />,
      )}
    </nav>
  );
}

export function RoomsDialog({ onClose }: { onClose(): void }): JSX.Element {
  return (
    <Dialog title="Rooms" onClose={onClose}>
      <Loaded answer={useFetched(undefined, 'panel/rooms', {}, 0)}>
        {({ hubs }) => <RoomList hubs={hubs} onChosen={onClose} />}
      </Loaded>
    </Dialog>
  );
}
