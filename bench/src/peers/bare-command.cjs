// The least that a `send` can do as a command: parse, open two SQLite files, sign once and commit durably.
const { createPrivateKey, sign } = require('node:crypto');
const { parseArgs } = require('node:util');
const Database = require('better-sqlite3');

const { values } = parseArgs({ options: { addon: { type: 'string' }, m: { type: 'string' } } });
const [store, replica] = ['FULL', 'NORMAL'].map((synchronous) =>
  new Database(`${synchronous}.db`, { nativeBinding: values.addon }).exec(
    `PRAGMA journal_mode = WAL; PRAGMA synchronous = ${synchronous}; CREATE TABLE IF NOT EXISTS entries (bytes)`,
  ),
);
const key = createPrivateKey({
  format: 'jwk',
  key: { kty: 'OKP', crv: 'Ed25519', d: 'A'.repeat(43), x: 'O2onvM62pC1io6jQKm8Nc2UyFXcd4kOmOsBIoYtZ2ik' },
});
const entry = Buffer.concat([Buffer.from(values.m), sign(null, Buffer.from(values.m), key)]);
for (const db of [store, replica]) {
  db.prepare('INSERT INTO entries VALUES (?)').run(entry);
  db.close();
}
process.exit(0);
