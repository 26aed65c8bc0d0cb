import { expect, test } from 'vitest';
import { numberOrText, patchOf, rebased, withoutPath } from './edits';

test('edits become a nested patch', () => {
  expect(patchOf({ contact: 'Desk', 'settings.auth.type': 'bearer', 'settings.auth.token': null })).toEqual({
    contact: 'Desk',
    settings: { auth: { type: 'bearer', token: null } },
  });
});

test('dropping a path drops what is below it, and not a name that only starts the same', () => {
  const edits = { 'automation.send': 'off', 'automation.sendSchedule': null, 'automation.send.x': 1 };
  expect(withoutPath(edits, 'automation.send')).toEqual({ 'automation.sendSchedule': null });
});

test('numbers are read as people type them, and the rest is kept as typed', () => {
  expect([' 22 ', '２２', '', '22a', '-1'].map(numberOrText)).toEqual([22, 22, null, '22a', '-1']);
});

test('edits keep the headers and host keys that someone else changed', () => {
  const base = { settings: { headers: { A: '1', B: '1', C: '1' }, hostKeys: ['old'] } };
  const theirs = { settings: { headers: { A: '1', B: '2', D: '2' }, hostKeys: ['theirs'] } };
  const edits = { 'settings.headers': { B: '1', C: '1', E: '3' }, 'settings.hostKeys': ['old', 'mine'] };
  expect(rebased(edits, base, theirs)).toEqual({
    'settings.headers': { B: '2', D: '2', E: '3' },
    'settings.hostKeys': ['theirs', 'mine'],
  });
});
