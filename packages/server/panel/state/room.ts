import type { Task } from '@ringi/core';
import { type ComponentChildren, createContext } from 'preact';
import { useContext, useRef, useState } from 'preact/hooks';
import { call, type Failure, type OperationName, type Place, type Result } from './api.ts';
import { type Answer, useFetched } from './fetching.ts';
import type { Live } from './live.ts';
import { hrefOf, type Options, type Route } from './route.ts';

/** Something that costs money or cannot be undone, which the operator confirms first. */
export interface Confirmation {
  title: string;
  /** What it applies to. */
  subject?: string;
  consequence: string;
  button: string;
  tone: 'primary' | 'danger';
  /** The label of the note that goes with it, if one can. */
  note?: string;
  /** Further fields of its form. */
  fields?: ComponentChildren;
  /** It makes a grant, which can pay for parked work at once. This picks the held work that is ticked at first. */
  funds?(task: Task): boolean;
  operation: OperationName;
  input(note: string, form: FormData): object;
  done: string;
}

export interface Draft {
  text: string;
  to: string[];
  files: File[];
  task?: boolean;
  grant?: string;
  state?: string;
  private?: boolean;
  /** New with every edit, so that sending again after a lost answer stores the message once. */
  key: string;
}

export interface RoomState extends Live {
  place: Place;
  view: string;
  options: Route['options'];
  overview: Result<'panel/overview'>;
  /** Why `overview` is no longer fresh. */
  failure: Failure | undefined;
  /** The operator's key is here, and the room takes new entries. */
  writable: boolean;
  /** By thread, so that looking elsewhere loses no typing. */
  drafts: Map<string, Draft>;
  confirm(confirmation: Confirmation): void;
  announce(text: string): void;
}

export const RoomContext = createContext<RoomState>(undefined as never);
export const useRoom = (): RoomState => useContext(RoomContext);

/** Follows the room. */
export function useQuery<Name extends OperationName>(
  name: Name,
  input: object = {},
  narrowing?: object,
): Answer<Result<Name>> {
  const { place, revision } = useRoom();
  return useFetched(place, name, input, revision, narrowing);
}

export interface Action {
  busy: boolean;
  failure: Failure | undefined;
  /** Resolves with undefined when it failed, or when another call is under way. */
  run<Name extends OperationName>(
    name: Name,
    input: object | (() => Promise<object>),
  ): Promise<Result<Name> | undefined>;
}

export function useAction(): Action {
  const { place, refresh } = useRoom();
  const [state, setState] = useState<{ busy: boolean; failure: Failure | undefined }>({
    busy: false,
    failure: undefined,
  });
  const running = useRef(false);
  const run: Action['run'] = async (name, input) => {
    if (running.current) return undefined;
    running.current = true;
    setState({ busy: true, failure: undefined });
    let failure: Failure | undefined;
    try {
      return await call(place, name, typeof input === 'function' ? await input() : input);
    } catch (error) {
      failure = error as Failure;
      return undefined;
    } finally {
      running.current = false;
      setState({ busy: false, failure });
      refresh();
    }
  };
  return { ...state, run };
}

export interface Links {
  /** This screen, with some options changed. */
  here(changes: Options): string;
  /** This screen, with a message's thread open beside it. */
  thread(id: string | undefined): string;
}

export function useLinks(): Links {
  const { place, view, options } = useRoom();
  const here = (changes: Options): string => hrefOf(place, view, { ...options, ...changes });
  return { here, thread: (id) => here({ thread: id, threadBefore: null, threadAfter: null }) };
}
