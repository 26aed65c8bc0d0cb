import { expect, test } from 'vitest';
import { SlotSet } from './slot-set';

test('a member that takes a free place leaves the others as they were', () => {
  const slots = new SlotSet();
  const [leaveA, leaveB] = ['a', 'b', 'c'].map((name) => slots.add(name));
  leaveA();
  slots.add('d');
  leaveB();
  expect(slots.members().sort()).toEqual(['c', 'd']);
  expect(slots.size).toBe(2);
});
