import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { causeCodes, causeReasons, causeSchema } from '@/lib/model/cause';
import { levelOfEntry } from '@/lib/model/log-entry';
import { locales } from '@/lib/model/settings';
import { en } from './en';
import { wordsFor } from './words';

const english = wordsFor('en', 'UTC');
const chinese = wordsFor('zh', 'Asia/Shanghai');
const resumeAt = Date.parse('2027-03-01T09:00:00Z');

test('the backoff warning has the count, the time in the reader’s zone and the three ways out', () => {
  const entry = { code: 'backoff-paused', failures: 3, resumeAt, cause: { code: 'dns' } };
  expect(chinese.logEntry(entry)).toBe(
    '此端口已失败 3 次并进入退避状态。自动化服务将在 2027年3月1日 GMT+8 17:00:00 之前跳过该端口。端口会保持退避状态，直到手动成功发送或接收消息、端口设置发生变化，或者自动发送尝试成功发送所有消息。',
  );
  expect(english.logEntry(entry)).toMatch(
    /failed 3 times .* until Mar 1, 2027, 09:00:00 UTC.*manually.*settings.*automated/,
  );
});

test('a cause is a diagnosis with the next step', () => {
  const expired = {
    code: 'tls',
    tlsReason: 'expired',
    host: 'files.example.com',
    certificateValidTo: '2027-03-03T00:00:00Z',
  };
  expect(english.cause(expired)).toEqual({
    ...expired,
    message: 'The certificate of files.example.com expired on March 3, 2027.',
    advice: 'Ask the partner to renew it.',
  });
  expect(english.cause({ code: 'host-key', host: 'h', trustedHostKeys: [] }).message).toContain('not trusted yet');
  expect(english.cause({ code: 'host-key', host: 'h', trustedHostKeys: ['SHA256:x'] }).message).toContain(
    'has changed',
  );
  expect(english.cause({ code: 'path-missing', path: "/in/{x}'<b>" }).message).toBe(
    "The folder /in/{x}'<b> does not exist.",
  );
});

test.each(locales)('every cause and log entry has its words in %s', (locale) => {
  const words = wordsFor(locale, 'UTC');
  const causes = [
    ...causeCodes.map((code) => ({ code, httpStatus: 400 })),
    ...causeReasons.map((reason) => ({ code: 'protocol', reason })),
    ...causeSchema.shape.tlsReason.unwrap().options.map((tlsReason) => ({ code: 'tls', tlsReason })),
    ...[302, 403, 404, 413, 429, 500].map((httpStatus) => ({ code: 'http-status', httpStatus })),
  ];
  const values = { failures: 3, resumeAt, from: 0, until: 1, count: 2, freeBytes: 1, seconds: -90, direction: 'send' };
  const names = { name: '1', version: '1', detail: '1', channel: '1', by: { kind: 'automation', name: '' } };
  const others = { dueAt: 0, refusal: 'receipt', address: '1', messageId: '1' };
  const reasons = { 'source-left-out': 'name-unsafe' };
  const texts = [
    ...causes.map(words.cause).flatMap(({ message, advice }) => [message, advice]),
    ...Object.keys(levelOfEntry).map((code) =>
      words.logEntry({ code, ...values, ...names, ...others, reason: reasons[code] ?? 'saved', cause: causes[0] }),
    ),
  ];
  for (const text of texts) {
    expect(text).not.toMatch(/^(causes|logs)\.|leftOut\.|undefined|none|[{}]/);
    expect(/\p{Script=Han}/u.test(text)).toBe(locale === 'zh');
  }
});

test('sizes and durations are in their largest units', () => {
  expect(english.phrase('errors', { code: 'file-too-large', values: { limitBytes: 50 * 1024 ** 3 } })).toContain(
    '50 GiB',
  );
  expect([0, 5400, 90_061].map(english.duration)).toEqual(['0 s', '1 h 30 min', '1 day 1 h']);
});

test.each([
  ['errors', /new Problem\(\s*'[a-z-]+',\s*'([a-z0-9-]+)'/g],
  ['fields', /(?:fieldProblem|new KeyProblem)\(\s*'([a-z0-9-]+)'/g],
  ['fields', /(?:problems(?:\.\w+|\[.+\]) =|invalidInput\(\{ \S+:) \{ code: '([a-z0-9-]+)'/g],
  ['audit', /(?:appendAudit\(\s*tx,\s*[\w.]+,|deed: \{ code:)\s*'([a-z0-9-]+)'/g],
])('every code in the source has a text in %s', (namespace, pattern) => {
  const root = join(import.meta.dirname, '../..');
  const codes = ['lib', 'db']
    .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((path) => join(root, folder, path)))
    .filter((path) => /(?<!\.test)\.ts$/.test(path))
    .flatMap((path) => [...readFileSync(path, 'utf8').matchAll(pattern)].map(([, code]) => code));
  expect(codes.length).toBeGreaterThan(10);
  expect(codes.filter((code) => !(code in en[namespace]))).toEqual([]);
});
