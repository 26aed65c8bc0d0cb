import { expect, test } from 'vitest';
import * as z from 'zod';
import { folder } from './folder';
import { sftp } from './sftp';

const digest = 'uNiVztksCsDhcc0u9e8BujQXVUpKZIDTMczCvj3tD2s';
const publicKey = 'ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl';
const problemsOf = ({ schema }, settings) =>
  schema.safeParse(settings).error?.issues.map(({ path, params }) => `${path[0]} ${params?.code}`);

test.each([
  ['  Files.Example.com ', { host: 'files.example.com', tcpPort: 22 }],
  ['files.example.com:2222', { host: 'files.example.com', tcpPort: 2222 }],
  ['acme@files.example.com', { host: 'files.example.com', username: 'acme' }],
  ['SFTP://acme@host:2222/in/', { host: 'host', tcpPort: 2222, username: 'acme', sendPath: '/in' }],
  ['sftp://a%40b:p%23ss@host/订单 in', { username: 'a@b', password: 'p#ss', sendPath: '/订单 in' }],
  ['sftp://u:12#34?@x%@host/in#1', { host: 'host', tcpPort: 22, password: '12#34?@x%', sendPath: '/in#1' }],
  ['sftp://host/', { host: 'host', sendPath: '' }],
  ['sftp://host/~/in', { sendPath: './in' }],
  ['2001:db8::1', { host: '2001:db8::1', tcpPort: 22 }],
  ['[2001:db8::1]:2222', { host: '2001:db8::1', tcpPort: 2222 }],
  ['文件.example', { host: '文件.example' }],
])('the host %s', (host, expected) => {
  const settings = sftp.schema.parse({ host });
  expect(settings).toMatchObject(expected);
  expect(sftp.schema.parse(settings)).toEqual(settings);
});

test('a pasted address leaves a user and a path that are set', () => {
  const settings = sftp.schema.parse({ host: 'sftp://a@host/in', username: 'b', receivePath: '/out' });
  expect(settings).toMatchObject({ username: 'b', sendPath: '', receivePath: '/out' });
});

test.each(['ftp://host', 'two words', 'host:99999', 'sftp://u:12/34@host'])('%s is no host', (host) => {
  expect(problemsOf(sftp, { host })).toEqual(['host host']);
});

test.each([
  [` SHA256:${digest}= `, `SHA256:${digest}`],
  [`sha256: ${digest}`, `SHA256:${digest}`],
  [digest, `SHA256:${digest}`],
  [`256 SHA256:${digest} root@host (ED25519)`, `SHA256:${digest}`],
  [`ED25519 key fingerprint is SHA256:${digest}.`, `SHA256:${digest}`],
  [`ssh-ed25519 255 ${digest}=`, `SHA256:${digest}`],
  [`[host]:2222 ${publicKey} comment`, publicKey],
])('the host key %s', (pasted, expected) => {
  expect(sftp.schema.parse({ host: 'h', hostKeys: [pasted, expected] }).hostKeys).toEqual([expected]);
});

test('a host key that cannot be used is named', () => {
  const hostKeys = ['MD5:16:27:ac:a5:76:28:2d:36:63:1b:56:4d:eb:df:a6:48', `SHA256:${digest.slice(1)}`];
  expect(problemsOf(sftp, { host: 'h', hostKeys })).toEqual(['hostKeys host-key-md5', 'hostKeys host-key-form']);
});

test('paths and choices are tidied', () => {
  const settings = folder.schema.parse({ sendPath: ' "/srv/in//" ', receivePath: '/', ifExists: ' Rename' });
  expect(settings).toMatchObject({ sendPath: '/srv/in', receivePath: '/', ifExists: 'rename' });
  expect(problemsOf(folder, { sendPath: 'in', receivePath: '/a\nb' }).sort()).toEqual([
    'receivePath path-control',
    'sendPath path-relative',
  ]);
});

test('a choice keeps its words and its default in the JSON schema', () => {
  expect(z.toJSONSchema(folder.fields).properties.ifExists).toMatchObject({
    enum: ['fail', 'overwrite', 'rename'],
    default: 'fail',
  });
});
