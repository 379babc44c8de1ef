import { useEffect, useReducer, useState } from 'preact/hooks';
import { addressIn, type Place } from './api.ts';

const EVENTS = ['message', 'board', 'member', 'record'];
/** However fast the room moves, the page asks again at most this often. */
const CALM_MS = 200;
/** Claims lapse and runs are lost by the clock, with no event. */
const TICK_MS = 20_000;
const RETRY_MS = 2000;

export interface Live {
  /** Rises whenever the room may have changed. */
  revision: number;
  refresh(): void;
}

/** A browser has six connections to a server, so a hidden tab gives up its stream and only follows the clock. */
function useVisible(): boolean {
  const [visible, setVisible] = useState(!document.hidden);
  useEffect(() => {
    const update = (): void => setVisible(!document.hidden);
    document.addEventListener('visibilitychange', update);
    return () => document.removeEventListener('visibilitychange', update);
  }, []);
  return visible;
}

/** Events only say when to ask again, so one that is missed loses nothing. */
export function useLive({ hub, room }: Place): Live {
  const [revision, rise] = useReducer<number, void>((count) => count + 1, 0);
  const visible = useVisible();

  useEffect(() => {
    const tick = setInterval(() => rise(), TICK_MS);
    return () => clearInterval(tick);
  }, []);

  useEffect(() => {
    if (!visible) return;
    let source: EventSource;
    let [calm, retry, due] = [0, 0, false];
    const changed = (): void => {
      due = calm !== 0;
      if (due) return;
      rise();
      calm = window.setTimeout(() => {
        calm = 0;
        if (due) changed();
      }, CALM_MS);
    };
    const connect = (): void => {
      source = new EventSource(addressIn({ hub, room }, 'events', { types: EVENTS.join() }));
      for (const type of [...EVENTS, 'ready', 'status', 'error']) source.addEventListener(type, changed);
      // A fresh stream starts at the present, where the browser's own retry would replay all that was missed.
      source.addEventListener('error', () => {
        source.close();
        retry = window.setTimeout(connect, RETRY_MS);
      });
    };
    connect();
    return () => {
      source.close();
      clearTimeout(calm);
      clearTimeout(retry);
    };
  }, [hub, room, visible]);

  return { revision, refresh: () => rise() };
}
