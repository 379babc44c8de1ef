import { backends } from './backends.ts';
import { main } from './main.ts';

// Only ever run as the CommonJS bundle, which holds better-sqlite3's JavaScript and so must say where its addon is.
const nativeBinding: string = require.resolve('better-sqlite3/build/Release/better_sqlite3.node');

void main(process.argv.slice(2), backends({ nativeBinding })).then((code) => {
  // Some commands, such as a watcher's single run, set their own.
  process.exitCode ||= code;
});
