import { App, homePath, LOCAL_HUB } from '@ringi/app';
import type { Hub } from '@ringi/core';
import { backends } from './backends.ts';

export * from '@ringi/core';
export * from '@ringi/runner/conversations';

/**
 * Opens one of this machine's hubs, with the keys and replicas that the `ringi` command uses.
 * The home is `$RINGI_HOME`, else `~/.ringi`. Close the hub when you are done.
 */
export function openHub(
  name: string = LOCAL_HUB,
  { home = homePath(process.env) }: { home?: string } = {},
): Promise<Hub> {
  return new App({ home, backends: backends() }).hub(name);
}
