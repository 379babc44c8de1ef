import { useEffect, useRef, useState } from 'preact/hooks';
import { call, type Failure, type OperationName, type Place, type Result } from './api.ts';

export interface Answer<T> {
  /** The last result for this same question, kept while a newer one is fetched or fails. */
  data?: T;
  failure?: Failure;
}

/**
 * Asks again whenever `revision` changes, one request at a time, so a busy room cannot starve or flood the page.
 * `narrowing` is added to the input without making it another question, so what is shown stays meanwhile.
 */
export function useFetched<Name extends OperationName>(
  place: Place | undefined,
  name: Name,
  input: object,
  revision: number,
  narrowing: object = {},
): Answer<Result<Name>> {
  const question = JSON.stringify([place, name, input]);
  const [answer, setAnswer] = useState<Answer<Result<Name>> & { question?: string }>({});
  const ask = useRef<() => void>(undefined);

  const narrowed = useRef(narrowing);
  narrowed.current = narrowing;

  useEffect(() => ask.current?.(), [revision, JSON.stringify(narrowing)]);

  useEffect(() => {
    const leaving = new AbortController();
    let [asking, again] = [false, false];
    let data: Result<Name> | undefined;
    async function fetchIt(): Promise<void> {
      again = asking;
      if (asking) return;
      asking = true;
      let failure: Failure | undefined;
      try {
        data = await call(place, name, { ...input, ...narrowed.current }, leaving.signal);
      } catch (error) {
        failure = error as Failure;
      }
      if (leaving.signal.aborted) return;
      setAnswer({ question, data, failure });
      asking = false;
      if (again) await fetchIt();
    }
    ask.current = () => void fetchIt();
    ask.current();
    return () => {
      ask.current = undefined;
      leaving.abort();
    };
  }, [question]);

  return answer.question === question ? answer : {};
}

/** For what no event announces. It asks again this long after each answer, so slow ones never pile up. */
export function usePolled<Name extends OperationName>(
  place: Place | undefined,
  name: Name,
  pauseMs: number,
): Answer<Result<Name>> {
  const [revision, setRevision] = useState(0);
  const answer = useFetched(place, name, {}, revision);
  useEffect(() => {
    const timer = setTimeout(setRevision, pauseMs, revision + 1);
    return () => clearTimeout(timer);
  }, [answer]);
  return answer;
}
