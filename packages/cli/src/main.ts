import {
  App,
  type Backends,
  type Caller,
  chatHandle,
  explain,
  homePath,
  invoke,
  isStream,
  type Terminal,
} from '@ringi/app';
import { isRingiError } from '@ringi/core';
import { EXIT_CODES } from '@ringi/core/internals';
import { EVERYDAY_SUBJECTS, operationsOf, type Subject } from './everyday-commands.ts';
import { type Command, isAmong, parseCommand } from './parse.ts';
import { OutputClosed } from './terminal/output.ts';
import { Printer } from './terminal/printer.ts';
import { textInput } from './text-input.ts';

/** The first signal asks the command to finish; a second one ends the process as usual. */
function stopOnSignal(): AbortSignal {
  const controller = new AbortController();
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'];
  const stop = (): void => {
    for (const signal of signals) process.off(signal, stop);
    controller.abort();
  };
  for (const signal of signals) process.on(signal, stop);
  return controller.signal;
}

async function run(app: App, command: Command, subjects: readonly Subject[], printer: Printer): Promise<number> {
  const { operation, globals } = command;
  const terminal: Terminal = { cwd: process.cwd(), env: process.env, stdin: () => process.stdin };
  const input = { ...command.input, ...(await textInput(command, terminal)) };
  const print = await printer.forCommand(command, subjects);
  const caller: Caller = {
    role: command.asAgent ? 'agent' : 'operator',
    session: globals.session ?? chatHandle(process.env),
    hub: globals.hub,
    room: globals.room,
    terminal,
    stop: operation.waits || command.input.follow ? stopOnSignal() : undefined,
    progress: (label, done, total) => printer.progress.update(label, done, total),
    interim: printer.json && !command.input.follow ? undefined : print,
  };
  const { result, acknowledge } = await invoke(app, operation, input, caller);

  let alarmed = false;
  for await (const each of isStream(result) ? result : [result]) {
    print(each);
    alarmed = (each.alarms?.length ?? 0) > 0;
  }
  await acknowledge();
  return alarmed ? EXIT_CODES.alarm : 0;
}

/** An everyday command is spared loading the rest of the table. */
const subjectsFor = async (args: readonly string[]): Promise<readonly Subject[]> =>
  isAmong(operationsOf(EVERYDAY_SUBJECTS), args) ? EVERYDAY_SUBJECTS : (await import('./commands.ts')).SUBJECTS;

/** Runs one command line, and returns its exit code. */
export async function main(args: readonly string[], backends: Backends, beforeClosing: () => void): Promise<number> {
  const printer = new Printer(process.env, args.includes('--json'));
  const subjects = await subjectsFor(args);
  const app = new App({ home: homePath(process.env), backends, operations: operationsOf(subjects) });
  try {
    const command = parseCommand(app.operations, args);
    printer.json = command.globals.json ?? false;
    return await run(app, command, subjects, printer);
  } catch (thrown) {
    if (thrown instanceof OutputClosed) return 0;
    const error = explain(thrown, app.home.path);
    printer.error(error);
    return isRingiError(error) ? EXIT_CODES[error.kind] : 1;
  } finally {
    beforeClosing();
    await app.close();
  }
}
