import type { App, Backends } from '@ringi/app';
import { runHook } from '@ringi/skill/hook';

async function loadBackends(exiting = (): boolean => false): Promise<Backends> {
  const [{ backends }, { sqliteAddon }] = [await import('./backends.ts'), await import('./sqlite-addon.ts')];
  return backends({ addon: sqliteAddon, exiting });
}

async function openApp(home: string): Promise<App> {
  const { App } = await import('./hook-app.ts');
  return new App({ home, backends: await loadBackends() });
}

async function start(args: string[]): Promise<void> {
  if (args[0] === 'hook' && !args.includes('--help') && !args.includes('-h')) {
    // A slow store may still be answering, and the host must not wait for it.
    process.exit(await runHook(process.env, args, openApp));
  }
  const { main } = await import('./main.ts');
  let exiting = false;
  const code = await main(args, await loadBackends(() => exiting), () => {
    exiting = true;
  });
  // Everything is written. Letting Node wind down by itself takes longer than many a command.
  process.exit(code);
}

void start(process.argv.slice(2));
