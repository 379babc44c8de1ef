import { base64, base64url, box, boxes, keyOf, seal, sealFile, sha256 } from './crypto.ts';
import { hex, message, PROFILE, START, VectorLog } from './vector-log.ts';

const HOUR = 3_600_000;
const publicKeyOf = (name) => keyOf(name).publicKey;
const invite = (name, fields) => ({
  type: 'invite',
  publicKey: publicKeyOf(name),
  expires: START + HOUR,
  uses: 1,
  ...fields,
});
const redeem = (agent, fields) => ({ type: 'redeem', publicKey: publicKeyOf(agent), ...fields });

export function membership() {
  const log = new VectorLog('Joining and leaving a plain room.', { kind: 'room', profile: PROFILE, maxMembers: 3 });
  const byRoot = (note, outcome, record, options) => log.add(note, outcome, 'operator', record, options);
  const enter = (note, outcome, agent, key, options) =>
    log.add(note, outcome, agent, redeem(agent), { key, ...options });
  const stranger = 'void stranger';

  log.admit('ana');
  byRoot('Four invitations.', 'counted', [
    invite('first', { agent: 'ben' }),
    invite('second'),
    invite('third', { expires: START + 9 * HOUR }),
    invite('fourth', { expires: START + 9 * HOUR }),
  ]);
  byRoot('An invitation with no use.', 'refused bad-invitation', invite('fifth', { uses: 0 }));
  log.add("An invitation's key writes nothing else.", stranger, 'ben', message(), { key: 'first' });
  enter('It is for another name.', stranger, 'cal', 'first');
  enter("An open one cannot take a member's name.", stranger, 'ana', 'second');
  enter('It is redeemed.', 'counted', 'ben', 'first');
  enter('The room is full.', stranger, 'cal', 'second');
  log.add('A member leaves.', 'counted', 'ben', { type: 'leave' });
  log.add('It can no longer write.', stranger, 'ben', message());
  enter('Its invitation is used up.', stranger, 'ben', 'first');
  enter('The second has expired.', stranger, 'cal', 'second', { time: START + HOUR });
  log.add('Any member can close it.', 'counted', 'ana', { type: 'expire' }, { time: START + HOUR });
  enter('An earlier time does not reopen it.', stranger, 'cal', 'second');
  enter('The third is still open.', 'counted', 'cal', 'third');
  byRoot('A key is replaced.', 'counted', { type: 'admit', agent: 'ana', publicKey: publicKeyOf('new') });
  log.add('The old key.', stranger, 'ana', message());
  log.add('The new key.', 'counted', 'ana', message(), { key: 'new' });
  byRoot('A member is removed.', 'counted', { type: 'remove', agent: 'cal' });
  log.add('It cannot backdate.', stranger, 'cal', message(), { time: START - HOUR });
  enter('The removal cancelled the fourth.', stranger, 'dee', 'fourth');
  byRoot('One more invitation.', 'counted', invite('sixth', { expires: START + 9 * HOUR }));
  log.add('A member cannot cancel it.', 'refused operator-only', 'ana', { type: 'uninvite' }, { key: 'new' });
  byRoot('The root can.', 'counted', { type: 'uninvite' });
  enter('It admits nobody.', stranger, 'dee', 'sixth');
  const admit = (agent, key) => ({ type: 'admit', agent, publicKey: publicKeyOf(key) });
  const inUse = 'refused key-in-use';
  byRoot("A member's key under a second name.", inUse, admit('dee', 'new'));
  byRoot("The root's key.", inUse, admit('dee', 'operator'));
  byRoot("A removed member's key.", inUse, admit('dee', 'cal'));
  byRoot('A replaced key.', inUse, admit('dee', 'ana'));
  byRoot("A closed invitation's key.", inUse, admit('dee', 'sixth'));
  byRoot("A member's key as an invitation.", 'refused bad-invitation', invite('new'));
  byRoot('A last invitation.', 'counted', invite('seventh', { expires: START + 9 * HOUR }));
  log.add("Redeemed with a member's key.", stranger, 'dee', redeem('new'), { key: 'seventh' });
  log.add('Redeemed with its own key.', stranger, 'dee', redeem('seventh'), { key: 'seventh' });
  byRoot('A removed member comes back with its key.', 'counted', admit('cal', 'cal'));
  byRoot('The root stays.', 'refused operator-stays', { type: 'leave' });
  return log;
}

const roomKey = (epoch) => sha256(`room key ${epoch}`);
const rotation = (epoch, holders) => ({
  check: hex(roomKey(epoch)),
  previous: epoch > 1 ? seal(roomKey(epoch - 1), roomKey(epoch)) : undefined,
  boxes: boxes(roomKey(epoch), holders),
});

export function sealed() {
  const genesis = { kind: 'room', profile: PROFILE, rotation: rotation(1, ['operator']) };
  const log = new VectorLog('A sealed room through sound and false rotations.', genesis);
  const say = (note, outcome, author, record, options) =>
    log.add(note, outcome, author, record, { sealWith: roomKey(log.epoch), ...options });
  const rotate = (note, author, record, holders, options) => {
    log.add(
      note,
      'counted',
      author,
      { ...record, rotation: { ...rotation(log.epoch + 1, holders), ...record.rotation } },
      options,
    );
    log.epoch++;
  };

  log.epoch = 1;
  for (const agent of ['ana', 'ben']) log.admit(agent, { box: box(roomKey(1), keyOf(agent)) });
  const [fileKey, messageKey] = [sha256('file key'), sha256('message key')];
  const blob = sealFile('the plan', fileKey);
  const file = { path: 'plan', size: 8, sha256: hex('the plan'), sealed: { digest: hex(blob), key: base64(fileKey) } };
  say('A message with a sealed file.', 'counted', 'ana', message({ files: [file] }), { blobs: [blob] });
  const secret = {
    boxes: boxes(messageKey, ['ana', 'ben']),
    sealed: seal(JSON.stringify({ subject: 'between us', from: 'ana' }), messageKey),
  };
  say('A private message.', 'counted', 'ana', message({ to: ['ben'], subject: '', private: secret }));
  const withSpareBit = (text) => text.replace(/(?<=^sealed .*)[AQgw](?===$)/m, (last) => 'BRhx'['AQgw'.indexOf(last)]);
  say(
    'A spare bit is set in the base64.',
    'void undecodable',
    'ana',
    { type: 'card', about: 'x' },
    { edit: withSpareBit },
  );
  log.add('A message in the clear.', 'refused wrong-seal', 'ana', message());
  say('A sealed membership record.', 'refused wrong-seal', 'ana', { type: 'leave' });
  say('Sealed with another key.', 'refused unreadable', 'ana', message(), { sealWith: roomKey(0) });
  const early = { type: 'rotate', rotation: rotation(2, ['operator', 'ana', 'ben']) };
  log.add('A member rotates before it is due.', 'refused operator-only', 'ana', early);
  const removal = { type: 'remove', agent: 'ben' };
  log.add('A removal without a rotation.', 'refused wrong-boxes', 'operator', removal);
  log.add('The new key is boxed to the removed.', 'refused wrong-boxes', 'operator', { ...early, ...removal });
  rotate('A removal.', 'operator', removal, ['operator', 'ana']);
  say('Under the old key.', 'refused stale-epoch', 'ana', message(), { epoch: 1, sealWith: roomKey(1) });
  say('By the removed member.', 'void stranger', 'ben', message(), { epoch: 1, sealWith: roomKey(1) });
  say('Under the new key.', 'counted', 'ana', message({ subject: 'after ben' }));
  log.add('An invitation.', 'counted', 'operator', invite('ticket', { box: box(roomKey(2), keyOf('ticket')) }));
  rotate('Redeeming rotates.', 'cal', redeem('cal'), ['operator', 'ana', 'cal'], { key: 'ticket' });
  log.add('A member leaves.', 'counted', 'ana', { type: 'leave' });
  say('A rotation is due.', 'refused stale-epoch', 'cal', message());
  rotate('Now any member may rotate.', 'cal', { type: 'rotate' }, ['operator', 'cal']);
  say('Under the fourth key.', 'counted', 'cal', message({ subject: 'after ana' }));
  log.add('Another invitation.', 'counted', 'operator', invite('leak', { box: box(roomKey(4), keyOf('leak')) }));
  log.add('Cancelling it without a rotation.', 'refused wrong-boxes', 'operator', { type: 'uninvite' });
  rotate('Cancelling it.', 'operator', { type: 'uninvite' }, ['operator', 'cal']);

  const enterFalsely = (note, agent, falsehood) => {
    const key = `ticket of ${agent}`;
    log.add('An invitation.', 'counted', 'operator', invite(key, { box: box(roomKey(log.epoch), keyOf(key)) }));
    rotate(note, agent, redeem(agent, { rotation: falsehood }), ['operator', 'cal', agent], { key });
    say('Nobody reads under its key.', 'unread', agent, message({ subject: 'lost' }));
  };
  const skipTo = (epoch) => ({ resumes: epoch, previous: seal(roomKey(epoch), roomKey(log.epoch + 1)) });
  const mend = (agent) => {
    const removal = { type: 'remove', agent, rotation: skipTo(log.epoch - 1) };
    rotate('The root skips that epoch.', 'operator', removal, ['operator', 'cal']);
    say('The room goes on.', 'counted', 'cal', message({ subject: `after ${agent}` }));
  };
  const twoKeys = { ...boxes(roomKey(6), ['operator', 'dee']), ...boxes(roomKey(0), ['cal']) };
  enterFalsely("A rotation in which another holder's box is false.", 'dee', { boxes: twoKeys });
  mend('dee');
  enterFalsely('A rotation with a false old key.', 'eve', { previous: seal(roomKey(0), roomKey(8)) });
  mend('eve');
  log.admit('fay', { box: box(roomKey(9), keyOf('fay')) });
  log.add('A member leaves.', 'counted', 'cal', { type: 'leave' });
  const skipping = (epoch) => ({
    type: 'rotate',
    rotation: { ...rotation(10, ['operator', 'fay']), ...skipTo(epoch) },
  });
  log.add('A member skips an epoch.', 'refused operator-only', 'fay', skipping(7));
  log.add('It skips nothing.', 'refused wrong-boxes', 'operator', skipping(9));

  const all = ['hello', '', 'after ben', 'after ana', 'after dee', 'after eve'];
  const reads = { ben: ['hello', 'between us'], cal: all, fay: all, nobody: [] };
  log.readers = Object.entries(reads).map(([name, subjects]) => ({ name, secret: keyOf(name).secret, subjects }));
  return log;
}

export function invitations() {
  const content = {
    hub: { name: 'team', root: publicKeyOf('operator'), genesis: 'a'.repeat(64), url: 's3://bucket/team' },
    room: { name: 'work', id: 'b'.repeat(64) },
    secret: keyOf('ticket').secret,
    expires: START + HOUR,
    checkpoint: { slot: 7, hash: 'c'.repeat(64), forged: [3] },
  };
  const encode = (value, signer = 'operator') => {
    const signed = `ringi-invite-1.${base64url(JSON.stringify(value))}`;
    return `${signed}.${base64url(keyOf(signer).sign(Buffer.from(signed)))}`;
  };
  const text = encode(content);
  return {
    description: 'Invitations. One without `content` must be refused.',
    cases: [
      { note: 'Whole.', text, content },
      { note: 'Wrapped by a mail program.', text: `\ufeff ${text.replace(/.{72}/g, '$&\r\n  ')}\n`, content },
      { note: 'Cut short.', text: text.slice(0, -1) },
      { note: 'Not signed by the root that it names.', text: encode(content, 'mallory') },
      { note: 'An unknown field.', text: encode({ ...content, extra: 1 }) },
    ],
  };
}
