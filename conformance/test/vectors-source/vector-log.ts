import { armor, base64, keyOf, seal, sha256 } from './crypto.ts';

const ZEROS = '0'.repeat(64);
export const START = Date.UTC(2027, 0, 1);
export const hex = (data) => sha256(data).toString('hex');
export const message = (fields) => ({ type: 'message', to: ['all'], subject: 'hello', ...fields });

export const PROFILE = {
  schema: 'ringi-profile/1',
  name: 'small',
  opens: 'task',
  states: ['open', 'done', 'dropped'],
  initial: 'open',
  terminal: ['done', 'dropped'],
  rules: { assign: ['requester'], grant: ['requester'], 'state:dropped': ['requester'], 'state:*': ['assignee'] },
};

/** Builds one log. Each slot is given its verdict here, as `'counted'` or as `'<verdict> <reason>'`. */
export class VectorLog {
  id = ZEROS;
  chain = ZEROS;
  epoch = 0;
  time = START;
  slots = [];

  constructor(description, genesis = { kind: 'room', profile: PROFILE }) {
    this.description = description;
    const record = { type: 'genesis', name: 'example', root: keyOf('operator').publicKey, rules: 1, ...genesis };
    this.add('The genesis.', 'counted', 'operator', record);
    this.id = hex(this.slots[0].text);
  }

  admit(agent, fields) {
    const record = { type: 'admit', agent, publicKey: keyOf(agent).publicKey, ...fields };
    this.add(`The root admits ${agent}.`, 'counted', 'operator', record);
  }

  /** Returns the id of the first record. `edit` changes the text before it is signed, and `spoil` after. */
  add(note, outcome, author, records, options = {}) {
    const {
      key = author,
      signer = keyOf(key),
      sealWith,
      edit = String,
      spoil = String,
      blobs = [],
      ...changes
    } = options;
    const slot = this.slots.length;
    const keyed = [records].flat().map((record, index) => ({ type: record.type, key: `${slot}.${index}`, ...record }));
    const lines = keyed.map((record) => JSON.stringify(record)).join('\n');
    const header = { room: this.id, slot, chain: this.chain, time: this.time, epoch: this.epoch, ...changes };
    const payload = edit(
      [
        ...['ringi-entry/1', `room ${header.room}`, `slot ${header.slot}`, `chain ${header.chain}`, `author ${author}`],
        ...[`time ${new Date(header.time).toISOString()}`, `epoch ${header.epoch}`],
        ...blobs.map((blob) => `blob ${hex(blob)} ${Buffer.byteLength(blob)}`),
        ...['', sealWith ? `sealed ${seal(lines, sealWith)}` : lines, ''],
      ].join('\n'),
    );
    const text = spoil(payload + armor(payload, signer, options));
    const ids = keyed.map((record) =>
      hex(`${slot === 0 ? hex(text) : this.id}\n${author}\n${record.key}`).slice(0, 32),
    );
    this.raw(note, outcome, text, {
      ids: outcome === 'counted' ? ids : undefined,
      plaintext: sealWith && lines,
      blobs: blobs.length > 0 ? blobs.map((blob) => base64(Buffer.from(blob))) : undefined,
    });
    return ids[0];
  }

  /** `content` is text, bytes, or a number of zero bytes. */
  raw(note, outcome, content, facts) {
    const [verdict, reason] = outcome.split(' ');
    const zeros = typeof content === 'number';
    const form = zeros
      ? { zeros: content }
      : typeof content === 'string'
        ? { text: content }
        : { base64: base64(content) };
    const slotHash = reason === 'oversized' ? ZEROS : hex(zeros ? Buffer.alloc(content) : content);
    this.chain = hex(Buffer.from(this.chain + slotHash, 'hex'));
    this.slots.push({ slot: this.slots.length, note, verdict, reason, chain: this.chain, ...form, ...facts });
  }

  toJSON() {
    const { description, id, slots, readers } = this;
    const { publicKey: root, secret } = keyOf('operator');
    return { description, root, id, secret, readers, slots };
  }
}
