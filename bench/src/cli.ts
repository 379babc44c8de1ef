import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Bench, median } from './bench.ts';

export const BIN: string = fileURLToPath(new URL('../../packages/cli/dist/ringi.cjs', import.meta.url));

/** Needs bash 5. Timed from here, forking this large process would be added to both sides and flatter every ratio. */
const TIMER = 'set -eu; start=$EPOCHREALTIME; "$@" 3>&-; echo "$start $EPOCHREALTIME" >&3';

export interface Call {
  env?: Record<string, string>;
  stdin?: string;
  /** A folder inside the machine's own. */
  cwd?: string;
}

/** A scratch home. Its processes inherit nothing: NODE_EXTRA_CA_CERTS alone doubles Node's start and flatters ratios. */
export class Machine {
  readonly folder: string;
  readonly home: string;
  readonly env: Record<string, string>;
  readonly #bench: Bench;

  constructor(bench: Bench, env: Record<string, string> = {}) {
    this.#bench = bench;
    this.folder = bench.folder();
    this.home = join(this.folder, 'home');
    this.env = {
      PATH: process.env.PATH ?? '',
      HOME: this.folder,
      RINGI_HOME: this.home,
      AWS_EC2_METADATA_DISABLED: 'true',
      ...env,
    };
  }

  /** Runs Node, which must exit 0. */
  node(args: readonly string[], { env, stdin, cwd = '.' }: Call = {}): { ms: number; stdout: string } {
    const { status, stdout, stderr, output } = spawnSync('bash', ['-c', TIMER, 'timer', process.execPath, ...args], {
      cwd: join(this.folder, cwd),
      env: { ...this.env, ...env },
      input: stdin,
      stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
      encoding: 'utf8',
      maxBuffer: 2 ** 30,
    });
    if (status !== 0) throw new Error(`node ${args.join(' ')} exited with ${status}: ${stderr}`);
    const [start = 0, end = 0] = String(output[3]).split(' ').map(Number);
    return { ms: (end - start) * 1000, stdout };
  }

  ringi(args: readonly string[], call?: Call): string {
    return this.node([BIN, ...args], call).stdout;
  }

  json(args: readonly string[], call?: Call): Record<'id' | 'root', string> {
    return JSON.parse(this.ringi(['--json', ...args], call));
  }

  /** The median time of `node -e 0`. */
  nodeStartMs(rounds = 21): number {
    return median(Array.from({ length: rounds }, () => this.node(['-e', '0']).ms));
  }

  /** Reports a command against `node -e 0`, the two taking turns. `argsOf` may prepare each round, untimed. */
  async reportStart(
    what: string,
    argsOf: (round: number) => string[] | Promise<string[]>,
    atMost?: number,
    { script = BIN, rounds = 41, ...call }: Call & { script?: string; rounds?: number } = {},
  ): Promise<void> {
    const [ours, empty]: [number[], number[]] = [[], []];
    for (let round = 0; round < (this.#bench.quick ? 5 : rounds); round++) {
      const args = await argsOf(round);
      empty.push(this.node(['-e', '0']).ms);
      ours.push(this.node([script, ...args], call).ms);
    }
    const detail = `${median(ours).toFixed(1)} ms against ${median(empty).toFixed(1)}`;
    this.#bench.report(what, { value: median(ours) / median(empty), unit: '× node -e 0', atMost, detail });
  }

  /** One command's time, and the most memory that it held. */
  peak(args: readonly string[], call?: Call): { ms: number; mib: number } {
    const [probe, result] = [join(this.folder, 'peak.cjs'), join(this.folder, 'peak.txt')];
    // On Linux, maxRSS starts at the size of the process that forked; VmHWM does not.
    const peakKib = `process.platform === 'linux' ? /VmHWM:\\s*(\\d+)/.exec(fs.readFileSync('/proc/self/status', 'utf8'))[1] : process.resourceUsage().maxRSS`;
    writeFileSync(
      probe,
      `const fs = require('fs'); process.on('exit', () => fs.writeFileSync(${JSON.stringify(result)}, String(${peakKib})));`,
    );
    const { ms } = this.node(['-r', probe, BIN, ...args], call);
    return { ms, mib: Number(readFileSync(result, 'utf8')) / 1024 };
  }
}
