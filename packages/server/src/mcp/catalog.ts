import type { Tool } from '@modelcontextprotocol/server';
import { type Field, inputSchema, type Operation, usageError } from '@ringi/app';

/** Who a server is for. */
export interface Audience {
  /** Also offers the operator's commands. */
  operator?: boolean;
  /** The seat is fixed, so there is no session to name and nothing to join. */
  seated?: boolean;
}

/** An operation with its input, or with `explain` a request to describe it. */
export interface Call {
  operation: Operation;
  input: Record<string, unknown>;
  explain?: boolean;
}

// Every tool's schema is in the model's context on every turn. So only the daily commands are tools of their own,
// and the rest of the table is reached through two: `look`, which only reads, and `act`.
const OWN_TOOLS = new Set('join leave inbox wait send reply read tasks claim reserve propose status search'.split(' '));
const BOARD = 'board';
const SELF_EXPLANATORY = new Set(['subject', 'body', 'limit', 'message', 'private', 'intent', 'data', 'grant', 'room']);
const DESCRIBED = new Set(['join', 'send']);
/** These end something for good, or overwrite it. */
const DESTRUCTIVE = /^(leave|room (archive|remove|admit)|hub amend)$/;
/** These carry none of the agent's words to others. Codex asks before each call of a writing tool that does not say so. */
const CLOSED_WORLD = new Set(['inbox', 'wait', 'claim']);

export const MAX_WAIT_SECONDS = 50;

const TEXT = { type: 'string' };
// OpenAI's API refuses the whole request if one tool allows an array and has no `items`.
const ANY_JSON = { type: ['object', 'array', 'string', 'number', 'boolean', 'null'], items: {} };
const FILES = { type: 'array', items: { type: 'object', properties: { path: TEXT, text: TEXT, base64: TEXT } } };

type Schema = Tool['inputSchema'];

function propertiesOf(operation: Operation, described: (name: string) => boolean): Record<string, object> {
  const entries = Object.entries(inputSchema(operation).properties).map(([name, schema]) => {
    const { description, minimum: _, ...shape } = schema as { description: string; minimum?: number };
    if (name === 'files') return [name, FILES];
    if (operation.name === 'wait' && name === 'max')
      return [name, { type: 'number', description: `Seconds, up to ${MAX_WAIT_SECONDS}` }];
    // The host chooses the server's working folder, and it need not be the project.
    if (name === 'paths')
      return [name, { ...shape, description: 'Paths or globs: absolute, or from the top of "repo" (its origin URL)' }];
    // Some hosts take a schema with no type for a string.
    const typed = operation.input[name]?.type === 'json' ? ANY_JSON : shape;
    return [name, described(name) ? { ...typed, description } : typed];
  });
  return Object.fromEntries(entries);
}

const offeredFields = ({ input }: Operation): [string, Field][] =>
  Object.entries(input).filter(([, field]) => field.only !== 'local');

/** `thread(message)`: the fields that a call cannot do without, or that say what it acts on. */
function signature(operation: Operation, name = operation.name): string {
  const fields = offeredFields(operation).filter(([, field]) => field.required || field.positional);
  return fields.length === 0 ? name : `${name}(${fields.map(([key, field]) => key + (field.required ? '' : '?'))})`;
}

function isOffered({ access, local }: Operation, { operator, seated }: Audience): boolean {
  if (local) return false;
  return access === 'member' || (access === 'operator' ? operator === true : !seated);
}

/** The table of operations as MCP tools, and the way back from a tool call. */
export class Catalog {
  readonly tools: Tool[] = [];
  readonly #operations: Operation[];
  readonly #audience: Audience;
  readonly #routes = new Map<string, (input: Record<string, unknown>) => Call>();

  constructor(table: readonly Operation[], audience: Audience) {
    this.#audience = audience;
    this.#operations = table.filter((operation) => isOffered(operation, audience));
    const own = this.#operations.filter(({ name, access }) => OWN_TOOLS.has(name) || access === 'operator');
    const board = this.#operations.filter(({ name }) => name.startsWith(`${BOARD} `));
    const rest = this.#operations.filter((operation) => !own.includes(operation) && !board.includes(operation));
    for (const operation of own) this.#addOwn(operation);
    if (board.length > 0) this.#addBoard(board);
    const [reading, writing] = [rest.filter(({ readOnly }) => readOnly), rest.filter(({ readOnly }) => !readOnly)];
    this.#addMany('look', 'Read the room. help(command) explains any command and all its fields', reading);
    this.#addMany('act', 'Other commands; look help explains them', writing);
  }

  route(tool: string, input: Record<string, unknown>): Call | undefined {
    return this.#routes.get(tool)?.(input);
  }

  #add(tool: Tool, route: (input: Record<string, unknown>) => Call): void {
    const { properties, required } = tool.inputSchema;
    const where = this.#audience.operator && { hub: TEXT, room: TEXT };
    const inputSchema: Schema = {
      type: 'object',
      properties: this.#audience.seated ? properties : { ...where, ...properties, session: TEXT },
      ...(required?.length && { required }),
    };
    this.tools.push({ ...tool, inputSchema });
    this.#routes.set(tool.name, route);
  }

  #addOwn(operation: Operation): void {
    const { name, summary, access, readOnly } = operation;
    const described = (field: string): boolean =>
      access === 'operator' || (DESCRIBED.has(name) && !SELF_EXPLANATORY.has(field));
    const properties = propertiesOf(operation, described) as Schema['properties'];
    this.#add(
      {
        name: name.replaceAll(/[ -]/g, '_'),
        description: summary,
        inputSchema: { type: 'object', properties, required: inputSchema(operation).required },
        annotations: readOnly
          ? { readOnlyHint: true }
          : { destructiveHint: DESTRUCTIVE.test(name), ...(CLOSED_WORLD.has(name) && { openWorldHint: false }) },
      },
      (input) => ({ operation, input }),
    );
  }

  #addBoard(operations: Operation[]): void {
    const action = ({ name }: Operation): string => name.slice(BOARD.length + 1);
    const fields = Object.assign({}, ...operations.map((operation) => propertiesOf(operation, () => false)));
    this.#add(
      {
        name: BOARD,
        description: `Shared JSON values. Actions: ${operations.map((each) => signature(each, action(each))).join(' ')}`,
        inputSchema: { type: 'object', properties: { action: TEXT, ...fields } },
        annotations: { destructiveHint: true },
      },
      ({ action: typed = 'list', ...input }) => ({ operation: this.#find(operations, `${BOARD} ${typed}`), input }),
    );
  }

  #addMany(name: 'look' | 'act', summary: string, operations: Operation[]): void {
    const properties = { command: TEXT, input: { type: 'object' } };
    this.#add(
      {
        name,
        description: `${summary}. Commands: ${operations.map((operation) => signature(operation)).join(', ')}`,
        inputSchema: { type: 'object', properties, required: ['command'] },
        annotations: name === 'look' ? { readOnlyHint: true } : { destructiveHint: true },
      },
      ({ command, input = {}, ...beside }) => {
        if (typeof input !== 'object' || Array.isArray(input))
          throw usageError('"input" must be an object of fields.', 'For example: {"message": "4f2a"}');
        const fields: Record<string, unknown> = { ...beside, ...input };
        if (command === 'help')
          return { operation: this.#find(this.#operations, fields.command), input: {}, explain: true };
        return { operation: this.#find(operations, command), input: fields };
      },
    );
  }

  #find(operations: Operation[], typed: unknown = ''): Operation {
    const wanted = String(typed).trim().toLowerCase().replaceAll('_', ' ');
    const found = operations.find(
      ({ name, groupDefault }) => name === wanted || (groupDefault && name.split(' ')[0] === wanted),
    );
    if (found) return found;
    throw usageError(
      `This tool has no command ${JSON.stringify(wanted.slice(0, 64))}.`,
      `It has: ${operations.map(({ name }) => name).join(', ')}.`,
    );
  }
}
