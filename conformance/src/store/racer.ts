import { isAbsolute } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Store } from '@ringi/core';
import { attempt } from './support.ts';

const { module, name, args } = JSON.parse(process.argv[2] ?? '');
const adapter = await import(isAbsolute(module) ? pathToFileURL(module).href : module);
const store: Store = await adapter[name](...args);

process.on('message', async ({ slot, text }: { slot: number; text: string }) => {
  process.send?.(await attempt(store, slot, text));
});
process.on('disconnect', () => process.exit());
process.send?.('ready');
