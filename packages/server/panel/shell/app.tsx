import { DoorOpen } from 'lucide';
import type { FunctionComponent, JSX } from 'preact';
import { useEffect, useErrorBoundary, useState } from 'preact/hooks';
import { ThreadPane } from '../messages/thread.tsx';
import type { Failure, Place } from '../state/api.ts';
import { useFetched, usePolled } from '../state/fetching.ts';
import { useLive } from '../state/live.ts';
import { type Confirmation, type Draft, RoomContext, useRoom } from '../state/room.ts';
import { hrefOf, type Route, useRoute } from '../state/route.ts';
import { Empty, Failed, Loaded, Notice } from '../ui/basics.tsx';
import { AlarmsView } from '../views/alarms.tsx';
import { BoardView } from '../views/board.tsx';
import { ConversationsView } from '../views/conversations.tsx';
import { GrantsView } from '../views/grants.tsx';
import { LensesView } from '../views/lenses.tsx';
import { MembersView } from '../views/members.tsx';
import { MessagesView } from '../views/messages.tsx';
import { NeedsView } from '../views/needs.tsx';
import { WorkView } from '../views/work.tsx';
import { ConfirmDialog } from './confirm.tsx';
import { KeysDialog, useKeys } from './keys.tsx';
import { type ViewName, viewNamed } from './navigation.ts';
import { RoomList, RoomsDialog } from './rooms.tsx';
import { Sidebar } from './sidebar.tsx';

const ANNOUNCED_MS = 3000;
const LOBBY_POLL_MS = 2000;

const SCREENS: Record<ViewName, FunctionComponent> = {
  needs: NeedsView,
  messages: MessagesView,
  work: WorkView,
  grants: GrantsView,
  conversations: ConversationsView,
  lenses: LensesView,
  members: MembersView,
  board: BoardView,
  alarms: AlarmsView,
};

/** Whatever a peer wrote, it can spoil one view at most, and never the way to halt the room. */
function Guarded({ children }: { children: JSX.Element }): JSX.Element {
  const [error] = useErrorBoundary(reportError);
  return error ? (
    <Notice tone="bad" title="This cannot be drawn." hint={`The \`ringi\` command shows the same facts. ${error}`} />
  ) : (
    children
  );
}

function Shell({ view }: { view: ViewName }): JSX.Element {
  const { options, overview } = useRoom();
  const [dialog, setDialog] = useState<'rooms' | 'keys'>();
  const close = (): void => setDialog(undefined);
  const Screen = SCREENS[view];
  useKeys(setDialog);
  const title = `${overview.alarms ? 'ALARM · ' : ''}${overview.needs > 0 ? `(${overview.needs}) ` : ''}${overview.room} · ringi`;
  useEffect(() => {
    document.title = title;
  }, [title]);
  return (
    <div class={options.thread ? 'shell with-thread' : 'shell'}>
      <button type="button" class="button primary skip" onClick={() => document.querySelector('main')?.focus()}>
        Skip to the view
      </button>
      <Sidebar open={setDialog} />
      <main tabIndex={-1}>
        <Guarded key={view}>
          <Screen />
        </Guarded>
      </main>
      {options.thread && (
        <Guarded>
          <ThreadPane message={options.thread} />
        </Guarded>
      )}
      {dialog === 'rooms' && <RoomsDialog onClose={close} />}
      {dialog === 'keys' && <KeysDialog onClose={close} />}
    </div>
  );
}

function InRoom({
  place,
  route,
  drafts,
}: {
  place: Place;
  route: Route;
  drafts: Map<string, Draft>;
}): JSX.Element | null {
  const live = useLive(place);
  const { data: overview, failure } = useFetched(place, 'panel/overview', {}, live.revision);
  const [confirmation, confirm] = useState<Confirmation>();
  const [announced, announce] = useState('');
  useEffect(() => {
    const timer = setTimeout(announce, ANNOUNCED_MS, '');
    return () => clearTimeout(timer);
  }, [announced]);
  if (!overview) return failure ? <Lobby failure={failure} /> : null;

  const view = viewNamed(route.view)?.name ?? (overview.isConversation ? 'conversations' : 'needs');
  const writable = overview.canAct && !overview.archived;
  return (
    <RoomContext.Provider
      value={{ ...live, place, view, options: route.options, overview, failure, writable, drafts, confirm, announce }}
    >
      <Shell view={view} />
      {confirmation && <ConfirmDialog confirmation={confirmation} onClose={() => confirm(undefined)} />}
      <p class="toast" role="status">
        {announced}
      </p>
    </RoomContext.Provider>
  );
}

/** Leads to the current room as soon as there is one, unless the room that was asked for has failed to open. */
function Lobby({ failure }: { failure?: Failure }): JSX.Element {
  const answer = usePolled(undefined, 'panel/rooms', LOBBY_POLL_MS);
  const places = answer.data?.hubs.flatMap(({ hub, rooms }) =>
    rooms.map(({ name, current }) => ({ hub, room: name, current })),
  );
  const usual = failure ? undefined : (places?.find(({ current }) => current) ?? places?.[0]);
  useEffect(() => {
    if (usual) location.replace(hrefOf(usual));
  }, [answer.data]);
  return (
    <main class="lobby stack">
      <h1 class="row">
        <img src="icon.svg" alt="" width="30" height="30" /> ringi
      </h1>
      {!answer.failure && <Failed failure={failure} />}
      <Loaded answer={answer}>
        {({ hubs }) =>
          places?.length || hubs.some(({ problem }) => problem) ? (
            !usual && <RoomList hubs={hubs} />
          ) : (
            <Empty icon={DoorOpen} title="No rooms yet" hint="Run `ringi room create <name>`, and it opens here." />
          )
        }
      </Loaded>
    </main>
  );
}

export function App(): JSX.Element | null {
  const route = useRoute();
  const { place } = route;
  const [draftsByRoom] = useState(() => new Map<string, Map<string, Draft>>());
  if (!place) return <Lobby />;
  const key = `${place.hub}:${place.room}`;
  const drafts = draftsByRoom.get(key) ?? new Map();
  draftsByRoom.set(key, drafts);
  return <InRoom key={key} place={place} route={route} drafts={drafts} />;
}
