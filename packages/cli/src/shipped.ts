import { join } from 'node:path';
import type { Shipped } from '@ringi/server/operations';
import { skillFiles } from '@ringi/skill/text';
import manifest from '../package.json' with { type: 'json' };

/** scripts/bundle.mjs puts the client and the panel beside the bin. */
export const shipped = (): Shipped => ({
  version: manifest.version,
  files: { skill: skillFiles, client: join(__dirname, 'client', 'ringi.js'), panel: join(__dirname, 'panel') },
});
