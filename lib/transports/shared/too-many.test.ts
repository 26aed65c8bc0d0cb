import { expect, test } from 'vitest';
import { saysTooMany } from './too-many';

test.each([
  ['530 Sorry, the maximum number of clients (1) for this user are already connected.', true],
  ['451 Sorry, the maximum number of data transfers (2) from this user are currently being used.', true],
  ['421 50 users (the maximum) are already logged in, sorry', true],
  ["421 I can't accept more than 1 connections as the same user", true],
  ['Maximum connections for host/user reached', true],
  ['530 Connection limit reached', true],
  ['530 Too many failed logins', false],
  ['530 Maximum login attempts (3) exceeded', false],
  ['Too many authentication failures', false],
  ['552 Maximum file size exceeded', false],
  ['552 Transfer aborted: quota limit reached', false],
  ['550 /in/max-user.csv: No such file or directory', false],
])('"%s" says that too much is open: %s', (text, expected) => {
  expect(saysTooMany(text)).toBe(expected);
});
