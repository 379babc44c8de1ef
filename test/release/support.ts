import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { REPOSITORY, scratch } from '../support/cli.ts';

export const TOOLS = join(REPOSITORY, 'node_modules/.bin');
export const PACKAGES = [...readdirSync(join(REPOSITORY, 'packages')).map((name) => `packages/${name}`), 'conformance'];

export const manifestOf = (folder) => JSON.parse(readFileSync(join(REPOSITORY, folder, 'package.json'), 'utf8'));

export async function run(command, args, options) {
  try {
    return (await promisify(execFile)(command, args, { maxBuffer: 2 ** 26, ...options })).stdout;
  } catch (error) {
    throw new Error(`${command} ${args.join(' ')} failed\n${error.stdout?.slice(-3000)}${error.stderr?.slice(-3000)}`);
  }
}

/** A user with an empty home, who reaches the registry as we do. `nodeFolder` holds their `node` and `npm`. */
export function outsider(cache, nodeFolder = dirname(process.execPath)) {
  const home = scratch();
  const kept = Object.entries(process.env).filter(([name]) =>
    /proxy|cert|^npm_config_(registry|cafile|nodedir|globalconfig)$/i.test(name),
  );
  const headers = join(nodeFolder, '../include/node');
  const env = {
    ...Object.fromEntries(kept),
    PATH: [nodeFolder, ...process.env.PATH.split(':').filter((folder) => !folder.includes('node_modules'))].join(':'),
    HOME: home,
    RINGI_HOME: join(home, 'ringi'),
    JOBS: 'max',
    // Where no prebuilt addon can be fetched, optimising SQLite would take most of each install.
    CFLAGS: '-O0',
    CXXFLAGS: '-O0',
    AWS_EC2_METADATA_DISABLED: 'true',
    TURBO_TELEMETRY_DISABLED: '1',
    npm_config_userconfig: process.env.npm_config_userconfig ?? join(homedir(), '.npmrc'),
    npm_config_cache: cache,
    npm_config_audit: 'false',
    npm_config_fund: 'false',
    npm_config_update_notifier: 'false',
    ...(existsSync(headers) && { npm_config_nodedir: join(nodeFolder, '..') }),
  };
  const cwd = join(home, 'project');
  mkdirSync(cwd);
  writeFileSync(join(cwd, 'package.json'), '{"private": true, "type": "module"}');
  return { home, cwd, run: (command, args, extra = {}) => run(command, args, { cwd, env: { ...env, ...extra } }) };
}
