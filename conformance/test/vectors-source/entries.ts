import { keyOf, keyWithoutNonce, NEUTRAL_KEY, withUnreducedScalar } from './crypto.ts';
import { message, VectorLog } from './vector-log.ts';

const nested = (depth) => JSON.parse('['.repeat(depth) + ']'.repeat(depth));

export function encoding() {
  const log = new VectorLog('What decodes as an entry, and whose signature holds.');
  log.admit('ana');
  const add = (note, outcome, options, records = message()) => log.add(note, outcome, 'ana', records, options);
  const signedAs = (from, to) => ({ edit: (text) => text.replace(from, to) });
  const changedTo = (from, to) => ({ spoil: (text) => text.replace(from, to) });
  const undecodable = 'void undecodable';

  add('A message.', 'counted', {}, message({ subject: '稟議 🙂', body: '-----BEGIN SSH SIGNATURE-----\n' }));
  add('Two records.', 'counted', {}, [message(), message()]);
  add('Armor of another width.', 'counted', { width: 76 });
  add('JSON may have spaces and escapes.', 'counted', signedAs('"subject":"hello"', ' "subject" : "\\u0068i" '));
  add('Of repeated names the last counts.', 'counted', signedAs('"to":', '"to":["nobody"],"to":'));
  add('Limits apply only to the last.', 'counted', signedAs('"to":', '"to":1e999,"to":'));
  add('Spaces, tabs and CR may surround a record.', 'counted', signedAs(/^\{.*$/m, ' \t$&\r'));
  add('A count is known by its value.', 'counted', signedAs('"hop":1', '"hop":0.10e1'), message({ hop: 1 }));
  add('Nesting of 64, the record included.', 'counted', {}, message({ data: nested(63) }));
  add('Nesting of 65.', undecodable, {}, message({ data: nested(64) }));
  add('A number beyond binary64.', undecodable, signedAs('"data":1', '"data":1e999'), message({ data: 1 }));
  add('1,001 records.', undecodable, {}, Array(1001).fill({ type: 'x', key: '' }));
  add('No record.', undecodable, {}, []);
  add('A record without a key.', undecodable, {}, message({ key: undefined }));
  add('A blank line among the records.', undecodable, signedAs('}\n{', '}\n\n{'), [message(), message()]);
  add('Another format version.', undecodable, signedAs('ringi-entry/1', 'ringi-entry/2'));
  add('A byte order mark.', undecodable, signedAs(/^/, '\ufeff'));
  add('CRLF line ends.', undecodable, signedAs(/\n/g, '\r\n'));
  add('A leading zero in the slot.', undecodable, signedAs('slot ', 'slot 0'));
  add('A capital in the author.', undecodable, signedAs('author ana', 'author Ana'));
  add('A date that does not exist.', undecodable, signedAs('2027-01-01', '2027-02-30'));
  add('An unknown header line.', undecodable, signedAs('epoch 0\n', 'epoch 0\nextra 1\n'));
  add('A blob past the limit.', undecodable, signedAs('epoch 0\n', `epoch 0\nblob ${'a'.repeat(64)} 67108881\n`));
  add('Signed in the namespace of git.', undecodable, { namespace: 'git' });
  add('Armor without its padding.', undecodable, changedTo('==\n', '\n'));
  add('Cut short.', undecodable, { spoil: (text) => text.slice(0, -1) });
  add('Bytes after the armor.', undecodable, changedTo(/$/, '\n'));
  log.raw('An empty slot.', undecodable, '');
  log.raw('Not UTF-8.', undecodable, Buffer.from([0xff, 0xfe, 0]));
  log.raw('The largest slot that is hashed.', undecodable, 4 * 1024 * 1024);
  log.raw('One byte more.', 'void oversized', 4 * 1024 * 1024 + 1);
  add('Edited after signing.', 'void forged', changedTo('hello', 'jello'));
  add('The scalar S plus the group order.', 'void forged', { spoil: withUnreducedScalar });
  add('An R of small order.', 'void forged', { signer: keyWithoutNonce('ana') });
  add('A key of small order.', 'void forged', { signer: NEUTRAL_KEY });
  log.raw('Slot 2, replayed.', 'void misplaced', log.slots[2].text);
  add('Signed for another room.', 'void misplaced', { room: 'f'.repeat(64) });
  add("A member's name with another key.", 'void stranger', { key: 'mallory' });
  add("A member's name with another member's key.", 'void stranger', { key: 'operator' });
  log.add('Not a member.', 'void stranger', 'mallory', message());
  log.add("A stranger's wrong chain is no break.", 'void stranger', 'mallory', message(), { chain: 'f'.repeat(64) });
  add('The room goes on.', 'counted');
  return log;
}

export function records() {
  const log = new VectorLog('What every record must meet, messages, and marks.');
  log.admit('ana');
  const add = (note, outcome, record, options) => log.add(note, outcome, 'ana', record, options);
  const [malformed, file] = ['refused malformed-record', { path: 'a/b.txt', size: 0 }];
  file.sha256 = 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855';

  const id = add('A message with a key of its own.', 'counted', message({ key: 'once', to: ['operator'] }));
  add('The same key again.', 'refused repeated-record', message({ key: 'once' }));
  add('All or none.', 'refused unknown-member', [message({ key: 'twice' }), message({ to: ['nobody'] })]);
  add('A refused entry has not used its keys.', 'counted', message({ key: 'twice', re: id }));
  add('A clear record with another.', 'refused mixed-entry', [{ type: 'expire' }, message()]);
  add('An unknown type.', 'refused unknown-record', { type: 'constructor' });
  add('An unknown field.', malformed, message({ extra: 1 }));
  add('Null is not absence.', malformed, message({ body: null }));
  add('A key of 301 bytes.', malformed, message({ key: 'k'.repeat(301) }));
  add("A hub's record.", 'refused misplaced-record', { type: 'amend', reason: '' });
  add("The root's record.", 'refused operator-only', { type: 'archive' });
  const genesis = { type: 'genesis', kind: 'room', name: 'again', root: keyOf('ana').publicKey, rules: 1 };
  add('A second genesis.', 'refused misplaced-genesis', genesis);
  add('An epoch in a plain room.', 'refused stale-epoch', message(), { epoch: 1 });
  add('Sealed in a plain room.', 'refused unreadable', message(), { sealWith: Buffer.alloc(32) });
  add('Everyone and someone.', 'refused bad-recipients', message({ to: ['all', 'ana'] }));
  add('A reply to nothing.', 'refused not-found', message({ re: 'f'.repeat(32) }));
  add('An attachment.', 'counted', message({ files: [file] }), { blobs: [''] });
  add('A file that the entry does not carry.', 'refused missing-attachment', message({ files: [file] }));
  add('An unsafe path.', 'refused unsafe-path', message({ files: [{ ...file, path: '.GIT/x' }] }), { blobs: [''] });
  add('A read mark.', 'counted', { type: 'read', through: 2000 });
  add('A read mark on the future.', 'refused bad-mark', { type: 'read', through: 999_000 });
  add('Marks.', 'counted', [
    { type: 'card', about: 'reviews' },
    { type: 'status', state: 'busy' },
    { type: 'presence', listener: 'chat' },
    { type: 'ping', agent: 'operator' },
    { type: 'pong', listener: 'chat' },
  ]);
  log.add('The root archives the room.', 'counted', 'operator', { type: 'archive' });
  add('After that.', 'refused archived', message());
  return log;
}

export function breaks() {
  const log = new VectorLog('A break, its repair, and a rules version that stops the reader.');
  log.admit('ana');
  log.add('A member signs over another history.', 'break', 'ana', message(), { chain: 'f'.repeat(64) });
  log.add('Nothing counts under the alarm.', 'refused alarm', 'operator', message());
  log.add('Only the root repairs.', 'refused operator-only', 'ana', { type: 'repair' });
  log.add('The root chains over the break.', 'counted', 'operator', { type: 'repair' });
  log.add('The room goes on.', 'counted', 'ana', message());
  log.add('A member cannot raise the rules.', 'refused operator-only', 'ana', { type: 'rules', version: 2 });
  log.add('They can only rise.', 'refused rules-not-raised', 'operator', { type: 'rules', version: 1 });
  log.add('A version from the future.', 'stop', 'operator', { type: 'rules', version: 1_000_000 });
  return log;
}

export function hub() {
  const log = new VectorLog("A hub's log.", { kind: 'hub' });
  const add = (note, outcome, record) => log.add(note, outcome, 'operator', record);
  const room = { name: 'work', id: 'a'.repeat(64) };
  add('An amendment.', 'counted', {
    type: 'amend',
    reason: 'start',
    set: { tone: 'brief' },
    authority: { decide: {} },
  });
  add('A malformed profile.', 'refused bad-profile', { type: 'amend', reason: '', profiles: [{}] });
  add('A room is listed.', 'counted', { type: 'list-room', ...room, privacy: 'plain' });
  add('Its name is taken.', 'refused room-exists', { type: 'list-room', ...room, privacy: 'sealed' });
  add('It is deleted.', 'counted', { type: 'close-room', ...room, as: 'deleted' });
  add('It is gone.', 'refused no-room', { type: 'close-room', ...room, as: 'archived' });
  add("A room's record.", 'refused misplaced-record', message());
  return log;
}
