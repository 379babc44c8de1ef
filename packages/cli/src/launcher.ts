// The bin itself. Compiling the bundle's chunks would take longer than most commands do, so it keeps V8's compiled
// code for each command, as Python keeps .pyc files. That lives beside the chunks and never in the home: a sandboxed
// agent can write the home, and must not be able to plant code there that the operator then runs.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { Script } from 'node:vm';

interface Chunk {
  exports: unknown;
  require: NodeJS.Require;
}

/** Replaced at build time by a hash of the chunks. V8 checks only the length of the source that a cache is for. */
declare const BUILD_ID: string;

const sources = `${__dirname}/chunks/${BUILD_ID}`;
const folder = `${__dirname}/compiled/${BUILD_ID}-${process.version}-${process.arch}`;
const command = process.argv.find(
  (word, index, words) =>
    index > 1 &&
    /^[a-z]{1,20}$/.test(word) &&
    word !== 'agent' &&
    !/^--(session|hub|room)$/.test(words[index - 1] ?? ''),
);
const chunks = new Map<string, Chunk>();
const uncached = new Map<string, Script>();

function read(path: string): string {
  try {
    return readFileSync(path, 'latin1');
  } catch (cause) {
    throw Object.assign(new Error(`${path} is gone. If ringi was upgraded, start this command again.`, { cause }), {
      path,
    });
  }
}

/** Another user's command may have written it under a strict umask. */
function readCache(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch {
    return undefined;
  }
}

function compile(file: string): Script {
  const cache = `${folder}/${command}-${file}.bin`;
  // Where this folder is read-only for a command, as in a sandbox, that of `send` has most of what it needs.
  const found = [cache, `${folder}/send-${file}.bin`].find(existsSync);
  const script = new Script(read(`${sources}/${file}`), {
    filename: `${sources}/${file}`,
    cachedData: found === undefined ? undefined : readCache(found),
  });
  // V8 rejects code that was compiled under other flags.
  if (found !== cache || script.cachedDataRejected) uncached.set(cache, script);
  return script;
}

function load(id: string): unknown {
  // Commands that only read never sign or hash, and this module alone costs a tenth of Node's start.
  if (id === 'node:crypto') return new Proxy({}, lazily(id));
  if (!id.startsWith('./')) return require(id);
  let chunk = chunks.get(id);
  if (!chunk) {
    chunk = { exports: {}, require: chunkRequire };
    chunks.set(id, chunk);
    compile(id.slice(2)).runInThisContext()(chunk.exports, chunkRequire, chunk, `${sources}/${id.slice(2)}`, __dirname);
  }
  return chunk.exports;
}

function lazily(id: string): ProxyHandler<object> {
  let loaded: object | undefined;
  const real = (): object => {
    loaded ??= require(id) as object;
    return loaded;
  };
  return {
    get: (_, key): unknown => Reflect.get(real(), key),
    ownKeys: (): (string | symbol)[] => Reflect.ownKeys(real()),
    getOwnPropertyDescriptor: (_, key): PropertyDescriptor | undefined =>
      Object.hasOwn(real(), key)
        ? { get: () => Reflect.get(real(), key), enumerable: true, configurable: true }
        : undefined,
  };
}

const chunkRequire: NodeJS.Require = Object.assign(load, require);

process.on('exit', (code) => {
  // A failed command has not run the code that is worth keeping.
  if (code !== 0 || command === undefined || uncached.size === 0) return;
  try {
    mkdirSync(folder, { recursive: true });
    for (const [path, script] of uncached) {
      const draft = `${path}.${process.pid}`;
      writeFileSync(draft, '');
      writeFileSync(draft, script.createCachedData(), { flush: true });
      renameSync(draft, path);
    }
  } catch {
    // A read-only installation works, a little slower.
  }
});

load('./bin.cjs');
