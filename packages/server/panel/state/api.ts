import type { Lens } from '@ringi/app/lens';
import { type Alarm, neutralise, type Sent, type Verification } from '@ringi/core';
import type { Conversation } from '@ringi/runner/conversations';
import type { PanelViews } from '../../src/panel/operations.ts';
import type { HubRooms } from '../../src/panel/rooms.ts';
import type { Found } from '../../src/panel/threads.ts';

export interface Place {
  hub: string;
  room: string;
}

type ViewResults = { [Name in keyof PanelViews as `panel/${Name}`]: ReturnType<PanelViews[Name]['read']> };

interface Results extends ViewResults, Record<'send' | 'stamp' | 'decide' | 'grant/create', Sent> {
  'panel/rooms': { hubs: HubRooms[] };
  'panel/search': Found;
  'panel/seen': object;
  'lens/list': { lenses: Lens[] };
  'convene/show': { conversation: Conversation };
  'convene/list': { conversations: Omit<Conversation, 'transcript' | 'interjections'>[] };
  cat: { text?: string };
  'grant/attach': object;
  halt: object;
  verify: Verification;
}

export type OperationName = keyof Results;
export type Result<Name extends OperationName> = Results[Name] & { stale?: true; alarms?: Alarm[] };

export interface Failure {
  code: string;
  message: string;
  hint?: string;
}

export const UNREACHABLE: Failure = {
  code: 'no-server',
  message: 'The server does not answer.',
  hint: 'Check that `ringi serve` is still running.',
};

export const addressIn = (place: Place | undefined, path: string, query: Record<string, string> = {}): string =>
  `v1/${path}?${new URLSearchParams({ ...place, ...query })}`;

/** Done here once, so that no view can forget it. A path goes back to the server, so it is neutralised where it is drawn. */
const withVisibleControls = (key: string, value: unknown): unknown =>
  typeof value === 'string' && key !== 'path' ? neutralise(value) : value;

/** Rejects with a `Failure`. */
export async function call<Name extends OperationName>(
  place: Place | undefined,
  name: Name,
  input: object = {},
  signal?: AbortSignal,
): Promise<Result<Name>> {
  const request = {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(input),
    signal,
  };
  const answer = await fetch(addressIn(place, name), request)
    .then(async (response) => JSON.parse(await response.text(), withVisibleControls))
    .catch(() => ({ error: UNREACHABLE }));
  if (answer.error) throw answer.error;
  return answer;
}
