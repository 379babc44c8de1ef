// Installs and builds on a machine that has only Node and npm: pnpm comes through npx.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const forPacking = process.argv.includes('--for-packing');
// `prepare` is meant for npm installing from a git URL, but pnpm runs it after every install too.
if (forPacking && process.env.npm_config_user_agent?.startsWith('pnpm')) process.exit(0);

const { packageManager } = JSON.parse(readFileSync('package.json', 'utf8'));
// The flags of an outer `npm install -g` would reach npx and pnpm through the environment.
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^npm_config_(global|location|prefix|install_links)$/i.test(name),
);
const env = { ...Object.fromEntries(inherited), TURBO_TELEMETRY_DISABLED: '1', npm_config_update_notifier: 'false' };

function pnpm(command) {
  const { status } = spawnSync(`npx --yes ${packageManager} ${command}`, { stdio: 'inherit', shell: true, env });
  if (status !== 0) process.exit(status ?? 1);
}

// Bundling needs no native addon, and compiling one takes minutes.
pnpm(
  `install --frozen-lockfile --prod=false --config.confirm-modules-purge=false${forPacking ? ' --ignore-scripts' : ''}`,
);
pnpm('run build --output-logs=errors-only');
