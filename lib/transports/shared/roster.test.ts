import { expect, test } from 'vitest';
import { Roster } from './roster';

test('a member that takes a free place leaves the others as they were', () => {
  const roster = new Roster();
  const [leaveA, leaveB] = ['a', 'b', 'c'].map((name) => roster.add(name));
  leaveA();
  roster.add('d');
  leaveB();
  expect(roster.members().sort()).toEqual(['c', 'd']);
  expect(roster.size).toBe(2);
});
