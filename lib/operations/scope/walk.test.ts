import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { getTableColumns } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { bodyOf } from '@/e2e/support/operation-kit';
import { hiddenMark, scopeKit } from '@/e2e/support/scope-kit';
import { roles } from '@/lib/model/actor';
import { contract } from '@/lib/model/contract';
import { scopeRules } from './rules';

const names = Object.keys(contract).filter((name) => contract[name].role !== 'anyone');
const scopes = [{ ports: ['freight'] }, { partners: ['ACME'] }];

/** The hidden ports fail, hold files and keys, and pass files to and from the visible one. */
async function busyKit() {
  const kit = await scopeKit({ engine: true });
  const { call, queue, advance, freight, payrollIn } = kit;
  const key = await call('generateKey', { name: 'payroll key', kind: 'pgp', bits: 2048 });
  const deadlines = [{ name: 'payroll day', direction: 'send', cron: '*/5 * * * *' }];
  await call('savePort', { id: 'payroll', pgp: { decryptWith: [key.id] }, deadlines });
  await call('savePort', { id: 'freight', automation: { routes: [{ mask: '*.pay', to: ['payroll'] }] } });
  await writeFile(join(freight.receivePath, 'passed-on.pay'), 'x');
  await writeFile(join(payrollIn.receivePath, 'passed-back.txt'), 'x');
  const ownRun = await call('receiveFiles', { portId: 'freight' });
  const run = await call('receiveFiles', { portId: 'payroll-in' });
  const [file, ownFile] = [await queue('payroll', 'payroll.csv'), await queue('freight', 'waybill.txt')];
  await advance(600);
  const [copy] = (await call('listFiles', { portId: 'freight', search: 'passed-back' })).items;
  const [origin] = (await call('listFiles', { portId: 'freight', search: 'passed-on' })).items;
  const [group] = (await call('listBackoffGroups')).groups;
  const [incident] = (await call('listIncidents')).items;
  await call('createPort', { id: 'payroll-inbox', type: 'inbox', partner: 'Payroll Bank' });
  const link = await call('createUploadLink', { portId: 'payroll-inbox', name: 'payroll link' });
  const numbers = [1, 2, 3, 4];
  return {
    ...kit,
    own: ['freight', ownFile.id, copy.id, origin.id, ownRun.id, ...numbers],
    /** Each with something of its kind that does not exist, and a number with the operations that it is meant for. */
    hidden: [
      ['payroll', 'nothing'],
      [file.id, randomUUID()],
      [key.id, 'F'.repeat(key.id.length)],
      [run.id, 999, /Run/],
      [group.id, 'no-group'],
      [incident.id, 999, /Incident|PartnerMessage/],
      [link.id, randomUUID()],
      ['payroll-inbox', 'no-inbox'],
      ['Payroll Bank', 'Zyxwv Quux'],
    ],
    traces: [hiddenMark, file.id, key.id, copy.origin.fileId, group.id, link.id],
  };
}

/** Values for the fields that an operation cannot do without. */
const required = () => ({
  type: 'http',
  settings: {},
  name: 'upload.txt',
  newId: 'copy',
  kind: 'ssh',
  reason: 'r',
  text: '[]',
  fingerprint: 'f',
  certificate: 'c',
  current: 'not my password',
  password: 'correct horse',
  from: '2020-01-01T00:00:00Z',
  until: '2028-01-01T00:00:00Z',
  expiresAt: '2028-01-01T00:00:00Z',
  body: bodyOf('x'),
});

/** The operation's inputs with the target in one field after another, alone or in a list, and in none. */
function inputsAt(name, target) {
  const { input } = contract[name];
  const fields = Object.keys(input.shape);
  const base = () =>
    Object.fromEntries(
      Object.entries({ ...required(), id: 'freight', portId: 'freight' }).filter(
        ([field]) => fields.includes(field) && !input.shape[field].safeParse(undefined).success,
      ),
    );
  const aimed = fields
    .filter(
      (field) =>
        /^(id|search|port|partner|group|forwardTo|key)$|Ids?$|^ids$/.test(field) && !/^new|^except/.test(field),
    )
    .flatMap((field) => [target, [target]].map((value) => ({ ...base(), [field]: value })));
  return [base(), ...aimed].filter((candidate) => input.safeParse(candidate).success);
}

async function hiddenRows({ store, rowsOf }) {
  const tables = Object.entries(store.read.t).filter(
    ([name, table]) => 'portId' in getTableColumns(table) || name === 'ports' || name === 'keys',
  );
  const rows = await Promise.all(tables.map(([name]) => rowsOf(name)));
  return rows.flat().filter((row) => String(row.portId ?? `${row.id} ${row.name}`).includes(hiddenMark));
}

test.each(scopes)('no operation in any role shows or changes anything outside %j', async (scope) => {
  const kit = await busyKit();
  const before = await hiddenRows(kit);
  const reached = new Set();
  // Those that remove things go last, so that the others find something.
  const ordered = names.toSorted((a, b) => Number(/^(delete|remove)/.test(a)) - Number(/^(delete|remove)/.test(b)));
  for (const name of ordered) {
    for (const role of roles) {
      const call = kit.callerWith(role, scope);
      const inputs = [...kit.hidden.map(([id]) => id), ...kit.own].flatMap((target) => inputsAt(name, target));
      const byText = new Map(inputs.map((input) => [JSON.stringify({ ...input, body: null }).toLowerCase(), input]));
      for (const [typed, input] of byText) {
        const answer = JSON.stringify(await call(name, input)).toLowerCase();
        const traces = kit.traces
          .map((trace) => trace.toLowerCase())
          .filter((trace) => answer.includes(trace) && !typed.includes(trace));
        expect(traces, `${role}: ${name} ${typed} gave ${answer}`).toEqual([]);
        if (!answer.includes('"forbidden"')) reached.add(name);
      }
    }
  }
  await kit.idle();
  expect(await hiddenRows(kit)).toEqual(before);
  // The walk has got into every operation that has a rule, and into no other.
  expect(Object.keys(scopeRules).filter((name) => !reached.has(name))).toEqual([]);
  expect([...reached].filter((name) => !scopeRules[name])).toEqual([]);
});

test('a hidden target gets the same answer as one that does not exist', async () => {
  const kit = await busyKit();
  const call = kit.callerWith('operator', { partners: ['Acme'] });
  const answer = async (name, input, target) =>
    JSON.stringify(await call(name, input))
      .toLowerCase()
      .replace(new RegExp(`\\b${String(target).replace(' ', ' ?')}\\b`, 'gi'), 'target');
  // A new port cannot have a hidden port's id, and hears that it is taken.
  for (const name of names.filter((other) => other !== 'createPort')) {
    for (const [hidden, absent, meantFor] of kit.hidden) {
      if (meantFor?.test(name) === false) continue;
      const twins = inputsAt(name, absent);
      for (const [index, input] of inputsAt(name, hidden).entries()) {
        if (!Object.values(input).flat().includes(hidden)) continue;
        expect(await answer(name, input, hidden), name).toBe(await answer(name, twins[index], absent));
      }
    }
  }
});

test('nothing that happens on hidden ports changes any list, count or export', async () => {
  const kit = await busyKit();
  const call = kit.callerWith('operator', { partners: ['Acme'] });
  async function everyRead() {
    const answers = [];
    for (const name of names.filter((other) => contract[other].kind === 'read' && other !== 'getSystemStatus'))
      for (const input of inputsAt(name, 'freight')) answers.push([name, await call(name, input)]);
    return answers;
  }
  await kit.call('savePort', { id: 'freight', automation: { send: 'off' } });
  await kit.advance(1);
  const waiting = await kit.queue('freight', 'waiting.txt');
  const before = await everyRead();
  await kit.folderPort('payroll-2');
  await kit.queue('payroll-2', 'sent.csv');
  await kit.queue('payroll', 'waiting.csv');
  await kit.call('holdPort', { id: 'payroll', until: '2040-01-01T00:00:00Z', reason: 'audit' });
  await kit.call('generateKey', { name: 'another', kind: 'ssh' });
  await kit.call('createToken', { name: 'ci', role: 'viewer' });
  await kit.idle();
  expect(await everyRead()).toEqual(before);

  const { value } = await call('getKeyMetrics');
  expect(value).toMatchObject({ ports: { total: 1, inBackoff: 0 }, files: { unsent: 1, success: 2, received: 1 } });
  expect(value.oldestUnsentAt).toBe(waiting.createdAt);
  expect(value.last24Hours).toEqual({ sent: 2, failed: 0, received: 1 });
});
