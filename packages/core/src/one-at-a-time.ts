/** A run that is under way may have missed what a caller knows of, so callers who come during it share the next one. */
export function oneAtATime(work: () => Promise<void>): () => Promise<void> {
  let running = Promise.resolve();
  let next: Promise<void> | undefined;
  return (): Promise<void> => {
    if (!next) {
      next = running.then(() => {
        next = undefined;
        return work();
      });
      running = next.catch(() => {});
    }
    return next;
  };
}
