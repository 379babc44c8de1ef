import type { App, Backends } from '@ringi/app';
import { runHook } from '@ringi/skill/hook';

async function loadBackends(): Promise<Backends> {
  // Only ever run as the CommonJS bundle, which holds better-sqlite3's JavaScript and so must say where its addon is.
  const nativeBinding: string = require.resolve('better-sqlite3/build/Release/better_sqlite3.node');
  return (await import('./backends.ts')).backends({ nativeBinding });
}

async function openApp(home: string): Promise<App> {
  const { App } = await import('./hook-app.ts');
  return new App({ home, backends: await loadBackends() });
}

async function start(args: string[]): Promise<void> {
  if (args[0] === 'hook' && !args.includes('--help') && !args.includes('-h')) {
    // A slow store may still be answering, and the host must not wait for it.
    process.exit(await runHook(process.env, args.includes('--wake'), openApp));
  }
  const { main } = await import('./main.ts');
  const code = await main(args, await loadBackends());
  // Some commands, such as a watcher's single run, set their own.
  process.exitCode ||= code;
}

void start(process.argv.slice(2));
