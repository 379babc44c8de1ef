import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { commandOf, parseAgent, requireDollarMeter, requireInstalled } from '../src/turns/agent.ts';
import { parsePrice } from '../src/turns/spend.ts';
import { runTurn } from '../src/turns/turn.ts';

const dir = mkdtempSync(join(tmpdir(), 'ringi-turns-'));
afterAll(() => rmSync(dir, { recursive: true }));

/** Runs a preset against a script that has the host's name and prints the given events. */
function hostTurn(host, events, { price, exit = 0 } = {}) {
  const agent = parseAgent({ agent: host, price });
  const [program] = commandOf(agent, { access: 'work' });
  writeFileSync(join(dir, 'events'), events.map((e) => (typeof e === 'string' ? e : JSON.stringify(e))).join('\r\n'));
  const script = `#!/bin/sh\n/bin/cat >"${dir}/prompt"\n/bin/cat "${dir}/events"\nexit ${exit}\n`;
  writeFileSync(join(dir, program), script, { mode: 0o755 });
  return runTurn(agent, { prompt: 'the prompt', seconds: 60, access: 'work', env: { PATH: dir } });
}

const execTurn = (exec, flags = {}, options = {}) =>
  runTurn(parseAgent({ exec, ...flags }), { prompt: '', seconds: 60, access: 'work', ...options });

describe('meters', () => {
  test('claude: counts subagents, and takes the reported dollars over a price', async () => {
    const model = { inputTokens: 10, outputTokens: 20, cacheReadInputTokens: 300, cacheCreationInputTokens: 40 };
    const result = {
      type: 'result',
      subtype: 'success',
      is_error: false,
      result: 'Done.',
      total_cost_usd: 0.07,
      usage: { input_tokens: 10, output_tokens: 20 },
      modelUsage: { big: model, small: model },
    };
    const turn = await hostTurn('claude', ['warning', '{broken', { type: 'system' }, result], { price: 'in=9,out=9' });
    expect(turn).toMatchObject({ outcome: 'ok', text: 'Done.', tail: 'Done.' });
    expect(turn.spend).toEqual({ tokens: 740, microUsd: 70_000 });
    expect(readFileSync(join(dir, 'prompt'), 'utf8')).toBe('the prompt');
  });

  test('claude: the zeros of a crash are not believed', async () => {
    const crash = {
      type: 'result',
      subtype: 'error_during_execution',
      is_error: true,
      errors: ['boom'],
      total_cost_usd: 0,
    };
    expect(await hostTurn('claude', [crash])).toMatchObject({
      outcome: 'failed',
      tail: 'boom',
      spend: { partial: true },
    });
  });

  test('claude: says what it was not permitted to do, since it still reports success', async () => {
    const denial = { tool_name: 'Bash', tool_use_id: 't', tool_input: { command: 'npm test' } };
    const turn = await hostTurn('claude', [{ type: 'result', result: 'Done.', permission_denials: [denial, denial] }]);
    expect([turn.text, turn.tail]).toEqual(['Done.', 'Done.\nNot permitted: Bash npm test']);
  });

  test('opencode: a cost of 0 is unknown, unless a price is given', async () => {
    const events = [{ type: 'step_finish', part: { reason: 'stop', cost: 0, tokens: { input: 10, output: 2 } } }];
    expect((await hostTurn('opencode', events)).spend).toEqual({ tokens: 12 });
    expect((await hostTurn('opencode', events, { price: 'in=0,out=0' })).spend).toEqual({ tokens: 12, microUsd: 0 });
  });

  test('codex: cached tokens are inside the input, and a price makes dollars', async () => {
    const events = [
      { type: 'error', message: 'Reconnecting' },
      { type: 'item.completed', item: { type: 'agent_message', text: 'Looking.' } },
      { type: 'item.completed', item: { type: 'agent_message', text: 'Fixed.' } },
      { type: 'item.completed', item: { type: 'reasoning', text: 'Hm.' } },
      { type: 'turn.completed', usage: { input_tokens: 1000, cached_input_tokens: 800, output_tokens: 50 } },
    ];
    const turn = await hostTurn('codex', events, { price: 'in=2,out=10,cached=0.5' });
    expect(turn).toMatchObject({ outcome: 'ok', text: 'Fixed.' });
    expect(turn.spend).toEqual({ tokens: 1050, microUsd: 400 + 400 + 500 });
  });

  test('codex: a failed turn has unknown spend', async () => {
    const turn = await hostTurn('codex', [{ type: 'turn.failed', error: { message: 'quota' } }], { exit: 1 });
    expect(turn).toMatchObject({ outcome: 'failed', exitCode: 1, tail: 'quota' });
    expect(turn.spend).toEqual({ partial: true });
  });

  test('cursor: tokens when it prints them, unknown when it does not', async () => {
    const result = { type: 'result', subtype: 'success', is_error: false, result: 'Yes.' };
    const counted = await hostTurn('cursor', [{ ...result, usage: { inputTokens: 5, outputTokens: 6 } }]);
    expect([counted.text, counted.spend]).toEqual(['Yes.', { tokens: 11 }]);
    expect((await hostTurn('cursor', [result], { price: 'in=1,out=1' })).spend).toEqual({});
  });

  test('gemini: joins the last message, and counts thinking as output', async () => {
    const say = (content) => ({ type: 'message', role: 'assistant', content, delta: true });
    const stats = { total_tokens: 150, input_tokens: 100, cached: 60, input: 40, output_tokens: 20 };
    const events = [
      say('First I look.'),
      { type: 'tool_use' },
      say('All '),
      say('good.'),
      { type: 'result', status: 'success', stats },
    ];
    const turn = await hostTurn('gemini', events, { price: 'in=1,out=10' });
    expect([turn.text, turn.spend]).toEqual(['All good.', { tokens: 150, microUsd: 600 }]);
  });

  test('opencode: adds up steps, and knows when more were to come', async () => {
    const tokens = { input: 10, output: 2, reasoning: 1, cache: { read: 5, write: 2 } };
    const step = (reason) => ({ type: 'step_finish', part: { reason, cost: 0.01, tokens } });
    const turn = await hostTurn('opencode', [
      step('tool-calls'),
      { type: 'text', part: { text: 'pong' } },
      step('stop'),
    ]);
    expect([turn.text, turn.spend]).toEqual(['pong', { tokens: 40, microUsd: 20_000 }]);
    expect((await hostTurn('opencode', [step('tool-calls')])).spend).toEqual({
      tokens: 20,
      microUsd: 10_000,
      partial: true,
    });
  });

  test.each(['claude', 'codex', 'cursor', 'gemini', 'opencode'])('%s: odd shapes report nothing', async (host) => {
    const odd = {
      usage: { input_tokens: '9', inputTokens: -1 },
      modelUsage: { a: null },
      part: null,
      stats: 7,
      result: {},
    };
    const events = ['result', 'turn.completed', 'step_finish', 'text', 'message'].map((type) => ({ type, ...odd }));
    const { spend, text } = await hostTurn(host, [...events, 'ringi-usage usd=0']);
    expect([spend.tokens, spend.microUsd, text]).toEqual([undefined, undefined, '']);
  });
});

describe('a plain command', () => {
  test('reports on either stream; the lines add up and stay out of the text', async () => {
    const turn = await execTurn(
      'echo hello; echo ringi-usage tokens=7 usd=0.25; echo "Ringi-Usage: in = 1, out=2 usd=\\$.5" >&2',
    );
    expect([turn.text, turn.spend]).toEqual(['hello', { tokens: 10, microUsd: 750_000 }]);
  });

  test('a bare token count is priced at the dearer rate', async () => {
    expect((await execTurn('echo ringi-usage tokens=100', { price: 'in=1,out=4' })).spend.microUsd).toBe(400);
  });

  test('an unreadable report is named, and makes the rest a lower bound', async () => {
    const turn = await execTurn('echo ringi-usage usd=-3; echo ringi-usage usd=1');
    expect(turn.spend).toEqual({ microUsd: 1e6, partial: true });
    expect(turn.tail).toContain('usd needs a number');
  });

  test("keeps the environment's secrets out of the tail, even one that the cut would split", async () => {
    const env = { API_KEY: 'sk-0123456789abcdef', USE_TOKEN: 'true' };
    expect((await execTurn('echo "true: $API_KEY" >&2', {}, { env })).tail).toBe('true: <API_KEY>');
    expect((await execTurn('printf "%s%1990s" "$API_KEY" end', {}, { env })).tail).not.toContain('abcdef');
  });

  test('does not inherit the identity of the chat that started it', async () => {
    const env = { CLAUDE_CODE_SESSION_ID: 'chat', RINGI_GRANT: 'old', KEPT: 'kept' };
    const options = { env, home: '/h', variables: { RINGI_RUN: 'r' } };
    const turn = await execTurn(
      'echo "$CLAUDE_CODE_SESSION_ID|$RINGI_GRANT|$KEPT|$RINGI_HOME|$RINGI_RUN"',
      {},
      options,
    );
    expect(turn.text).toBe('||kept|/h|r');
  });
});

describe('flags', () => {
  test("the operator's arguments replace a preset's default", () => {
    const agent = parseAgent({ agent: ' Codex', args: ['--sandbox=read-only'] });
    expect(commandOf(agent, { access: 'work', home: '/h' }).join(' ')).toBe(
      'codex exec --json --add-dir /h --skip-git-repo-check --sandbox=read-only -',
    );
  });

  test.each([
    ['codex', '-s', '--sandbox'],
    ['gemini', '--yolo', '--approval-mode'],
    ['claude', '--tools', '--disallowedTools'],
  ])('%s: %s replaces %s', (agent, given, replaced) => {
    expect(commandOf(parseAgent({ agent }), { access: 'read' })).toContain(replaced);
    expect(commandOf(parseAgent({ agent, args: [given] }), { access: 'read' })).not.toContain(replaced);
  });

  test('claude is told its reservation', () => {
    const command = commandOf(parseAgent({ agent: 'claude' }), { access: 'work', maxMicroUsd: 1_500_000 });
    expect(command.join(' ')).toContain('--max-budget-usd 1.5');
  });

  test.each([
    [{}, 'no command'],
    [{ exec: ' ' }, 'no command'],
    [{ agent: 'claude', args: ['--output-format=text'] }, 'sets --output-format itself'],
    [{ agent: 'clod' }, 'no preset'],
    [{ agent: 'claude', exec: 'x' }, 'exclude'],
    [{ exec: 'x', args: ['y'] }, 'after --'],
    [{ exec: 'x', price: 'in=1' }, 'both in and out'],
    [{ exec: 'x', price: 'in=1,out=1,5' }, 'not name=number'],
    [{ exec: 'x', price: 'in=1,in=2' }, 'twice'],
  ])('%j is refused', (flags, message) => {
    expect(() => parseAgent(flags)).toThrow(message);
  });

  test('a price may be typed loosely', () => {
    expect(parsePrice(' IN = $1.25 , out=10, ')).toEqual({ in: 1.25, out: 10 });
  });

  test('dollars need a meter', () => {
    expect(() => requireDollarMeter(parseAgent({ agent: 'codex' }))).toThrow('codex reports none');
    expect(() => requireDollarMeter(parseAgent({ exec: 'x' }))).toThrow('reports none');
    for (const flags of [{ agent: 'claude' }, { agent: 'codex', price: 'in=1,out=1' }, { exec: 'x', metered: true }]) {
      expect(() => requireDollarMeter(parseAgent(flags))).not.toThrow();
    }
  });

  test('a missing program is named', () => {
    expect(() => requireInstalled(parseAgent({ agent: 'cursor' }), { PATH: join(dir, 'none') })).toThrow('"agent"');
  });
});
