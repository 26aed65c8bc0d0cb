import { stringify } from 'csv-stringify/sync';
import { expect, test } from 'vitest';
import { endpointOf, requirePort } from '@/db/ports/load';
import { operationKit } from '@/e2e/support/operation-kit';
import { importColumns } from '@/lib/model/import-fields';
import { importTemplate } from '@/lib/model/import-template';
import { openCsv } from './csv-file';

const sheet = [
  ['id', 'type', 'host', 'tcpPort', 'username', 'password', 'sendPath', 'partner', 'subfolders'],
  ['acme', 'sftp', 'a.invalid', '2222', '007', 'p;"w,', '/in', 'Müller, 华东', 'true'],
  ['bolt', 'ftp', 'b.invalid', '', 'bolt', '', '/in', 'Bolt', ''],
];
const [headings, ...rows] = sheet;
const plain = stringify(sheet);
const csv = (text, more = {}) => ({ format: 'csv', text, ...more });
const entriesIn = async (text, pairs = []) => (await openCsv(text, pairs)).entries();
const portsIn = async (text, pairs = []) => (await entriesIn(text, pairs)).map(({ entry }) => entry);

test('rows become ports with their secrets, on hold if asked, and an empty cell keeps what is saved', async () => {
  const { call, store } = await operationKit();
  const { ports } = await call('importPorts', csv(plain, { hold: true }));
  expect(ports).toMatchObject([
    { row: 2, action: 'create', missingSettings: [] },
    { row: 3, action: 'create', missingSettings: ['settings.password'] },
  ]);
  expect((await call('getPort', { id: 'acme' })).status.hold).toMatchObject({
    reason: expect.stringMatching(/Imported/),
  });
  await call('liftHold', { id: 'acme' });
  await call('importPorts', csv('id,type,password,priority\nacme,SFTP,,Critical', { hold: true }));
  const port = await requirePort(store.read, 'acme');
  expect(port).toMatchObject({ hold: null, partner: 'Müller, 华东', priority: 'critical' });
  expect(endpointOf(store.vault, port).settings).toMatchObject({
    tcpPort: 2222,
    username: '007',
    password: 'p;"w,',
    subfolders: true,
  });
});

test.each(
  Object.entries({
    semicolons: stringify(sheet, { delimiter: ';', record_delimiter: 'windows', bom: true }),
    tabs: stringify(sheet, { delimiter: '\t' }),
    'old Mac, all quoted': stringify(sheet, { record_delimiter: 'mac', quoted: true }),
    'a title and empty rows': `sep=,\n"Partners; SFTP, FTP",,\n\n,,\n${plain.replaceAll('\n', ',,\n,,,\n')}`,
    'a million empty rows': plain + ',,,,,,,,\r\n'.repeat(1_000_000),
    'headings again': stringify([headings, rows[0], headings, rows[1]]),
    'typed headings': stringify([
      [' ID', 'Protocol', 'HOST ', 'Port', 'User Name', 'Password*', 'send_path', 'Partner name', 'Subfolders'],
      ...rows,
    ]),
    'Chinese headings': stringify([
      ['端口 ID', '类型', '主机', 'TCP 端口', '用户名', '密码', '发送文件夹', '合作伙伴名称', '进入子文件夹'],
      ...rows,
    ]),
    'formatted cells': plain.replace('sftp', ' SFTP ').replace('2222', '2 222.00').replace('true', 'WAHR'),
  }),
)('%s', async (_, text) => expect(await portsIn(text)).toEqual(await portsIn(plain)));

test('headings of the user’s own are mapped by name or by number', async () => {
  const text = `Lieferanten\n${stringify([['Kennung', 'Art', ...headings.slice(2), 'Notiz'], ...rows.map((row) => [...row, 'x'])])}`;
  expect(await portsIn(text, ['kennung=id', '#2=type', 'Notiz='])).toEqual(await portsIn(plain));
});

test('every field is a column under its own name', async () => {
  const names = importColumns().map(({ name }) => name);
  expect((await openCsv(names.join(), [])).columns.map(({ field }) => field)).toEqual(names);
});

test('logins, headers, lists and schedules', async () => {
  const text = `id;type;url;username;token;headers.X-Key;forwardTo;receiveSchedule.everySeconds;hostKeys
a;http;a.invalid;me;;k;b;60
b;http;b.invalid;;t
c;sftp;;;;;;;"one,two\nthree"`;
  expect(await portsIn(text)).toMatchObject([
    {
      settings: { auth: { type: 'basic', username: 'me' }, headers: { 'X-Key': 'k' } },
      automation: { forwardTo: 'b', receiveSchedule: { everySeconds: 60 } },
    },
    { settings: { auth: { type: 'bearer', token: 't' } } },
    { settings: { hostKeys: ['one', 'two', 'three'] } },
  ]);
});

test('a doubtful cell is named by its row, and nothing is imported', async () => {
  const { call } = await operationKit();
  const text = `Title\n\nid,type,host,tcpPort,password,bucket,description
good,sftp,h,,,,"two\nlines"
a,sftp,h,2.222\n
b,sftp,h,,1.23457E+11
c,sftp,h,,#NAME?
d,sftp,h,,,orders
e,sftp,h,,,,one,two
good,sftp,h
f,scp,h`;
  const { applied, ports } = await call('importPorts', csv(text));
  expect(applied).toBe(false);
  expect(ports.map(({ row, problems }) => `${row} ${Object.entries(problems)}`)).toEqual(
    [
      /^4 $/,
      /^5 .*tcpPort.*thousands/,
      /^7 .*rounded/,
      /^8 .*formula/,
      /^9 .*bucket.*no such/,
      /^10 .*Column 8/,
      /^11 .*more than once/,
      /^12 type,Choose/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test('a file that cannot be read is refused with the row and the cause', async () => {
  const { refusal } = await operationKit();
  for (const [text, message, columns] of [
    ['\nid,type,pasword\na,sftp,x', /Row 2 .*pasword/],
    ['id,type,host,Server\na,sftp,x,y', /“host” and “Server”/],
    ['id,host\na,x', /row 1 .*no column for type/],
    ['acme,sftp,secret', /no row of headings/],
    ['id,type\n', /no ports below/],
    ['id,type\n\na,"sftp\nb,"ftp"', /Row 3 has a quotation mark/],
    ['id,type\na,sftp\n\ufffd,ftp', /Row 3 .*encoding/],
    ['PK\x03\x04', /workbook/],
    [plain, /no such column/, ['Notes=']],
    [plain, /known field/, ['host=hots']],
    [`id,type\n${'a,inbox\n'.repeat(20_001)}`, /at most 20,000 ports/],
    [`id,type\n${','.repeat(600)}x`, /Row 2 .*500 columns/],
    [`id,type\n${'a,scp\n'.repeat(1001)}`, /Row 1002, type/],
  ])
    expect((await refusal('importPorts', csv(text, { columns }))).message).toMatch(message);
});

test('the template imports as it is', async () => {
  const { call } = await operationKit();
  const { ports } = await call('importPorts', csv(importTemplate()));
  expect(ports.map(({ action }) => action)).toEqual(['create', 'create', 'create', 'create']);
});

test('JSON takes choices in any case, and numbers and switches as text', async () => {
  const { call } = await operationKit();
  const settings = { host: 'a.invalid', tcpPort: '22', username: '22', subfolders: 'TRUE' };
  await call('importPorts', {
    text: JSON.stringify([{ id: 'a', type: 'SFTP', settings, automation: { maxAttempts: '3' } }]),
  });
  expect(await call('getPort', { id: 'a' })).toMatchObject({
    type: 'sftp',
    settings: { tcpPort: 22, username: '22', subfolders: true },
    automation: { maxAttempts: 3 },
  });
});

test('a file of huge invalid ports is refused early', async () => {
  const { refusal } = await operationKit();
  const codeFor = async (type, settings) =>
    (await refusal('importPorts', { text: JSON.stringify(['a', 'b', 'c'].map((id) => ({ id, type, settings }))) }))
      .code;
  const numbers = Array(19_000).fill(1);
  expect(await codeFor('http', { headers: { ...numbers } })).toBe('import-too-many-names');
  expect(await codeFor('sftp', { hostKeys: numbers })).toBe('import-many-invalid-values');
});
