import { isRingiError, neutralise, OPERATOR, RingiError } from '@ringi/core';
import { EXIT_CODES, own } from '@ringi/core/internals';
import { parseCommandLine, refuseOtherOptions, usage } from './arguments.ts';
import { type Call, COMMANDS, returnTo } from './commands.ts';
import { SeatFile } from './seat-file.ts';

const HELP = [
  'Usage: node ringi.js <command> [--json] [--seat <file>]',
  ...Object.entries(COMMANDS).map(([name, { form, summary }]) => `${`${name} ${form}`.trim()}\n    ${summary}`),
  'Your private key stays in the seat file: --seat, else $RINGI_SEAT, else ~/.ringi-client/seat.json.',
].join('\n\n');

const write = (output: string | Uint8Array): Promise<void> =>
  new Promise((resolve, reject) => process.stdout.write(output, (error) => (error ? reject(error) : resolve())));

function printer(asJson: boolean | undefined): Call['print'] {
  return (json, text = JSON.stringify(json, null, 2)) => {
    if (asJson) return write(`${JSON.stringify(json)}\n`);
    if (typeof text !== 'string' && !process.stdout.isTTY) return write(text);
    return write(`${neutralise(Buffer.from(text).toString())}\n`);
  };
}

async function main(args: string[]): Promise<void> {
  const {
    words: [name = 'help', ...words],
    flags,
  } = parseCommandLine(args);
  if (name === 'help' || flags.help) return write(`${HELP}\n`);
  const command = own(COMMANDS, name === 'inbox' ? 'read' : name);
  if (!command) throw usage(`There is no command ${JSON.stringify(name)}.`);
  const required = /^(?:<[^>]+> ?)*/.exec(command.form)?.[0].split('>').length ?? 1;
  const takesWords = required > 1 || name === 'board';
  if (words.length < required - 1 || (words.length > 0 && !takesWords))
    throw usage(`Write it as: ${name} ${command.form}`);
  refuseOtherOptions(flags, name, command.form);

  const call = { words, flags, print: printer(flags.json) };
  const file = new SeatFile(flags.seat ?? process.env.RINGI_SEAT);
  const client = await (command.enter ?? returnTo)(call, file);
  try {
    file.save(client.seat());
    await command.run(client, call);
    // Whoever has left needs the file for the next seat. A root key is never given up.
    if (name === 'leave' && client.room.me !== OPERATOR) file.clear();
    else file.save(client.seat());
  } finally {
    await client.close();
  }
}

function explain(error: unknown): RingiError {
  if (isRingiError(error)) return error;
  const hint = 'Check that path. If the seat file cannot be written, name another with --seat.';
  if (error instanceof Error && 'syscall' in error) return new RingiError('file-error', error.message, { hint });
  throw error;
}

// A failed write is reported through its callback.
process.stdout.on('error', () => {});
main(process.argv.slice(2)).catch((thrown: unknown) => {
  const { code, message, hint, kind, details } = explain(thrown);
  const json = JSON.stringify({ error: { ...details, code, message, hint } });
  process.stderr.write(`${process.argv.includes('--json') ? json : neutralise(`${message}\n${hint}`)}\n`);
  process.exitCode = EXIT_CODES[kind];
});
