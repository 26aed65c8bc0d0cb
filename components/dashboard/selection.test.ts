import { expect, test } from 'vitest';
import { retryOf, selectedCount, tickOf, withGroups, withPort } from './selection';

const groupOf = (id, ids, portCount = ids.length) => ({
  id,
  portCount,
  ports: ids.map((id) => ({ id })),
});
const large = groupOf('large.example', ['a', 'b'], 200);
const small = groupOf('small.example', ['c', 'd']);

test('a ticked group stands for the ports that it does not list too', () => {
  const selection = withPort(withGroups({}, [large], true), small, 'd', true);
  expect(selectedCount(selection, large)).toBe(200);
  expect([tickOf(selection, [large]), tickOf(selection, [large, small])]).toEqual([true, 'indeterminate']);
  expect(retryOf(selection, [large, small])).toEqual({
    groupIds: ['large.example'],
    exceptIds: [],
    ids: ['d'],
  });
});

test('unticking a port of a ticked group leaves all the others, listed or not', () => {
  const selection = withPort(withGroups({}, [large], true), large, 'a', false);
  expect(selectedCount(selection, large)).toBe(199);
  expect(retryOf(selection, [large])).toEqual({ groupIds: ['large.example'], exceptIds: ['a'], ids: [] });
});

test('a port that has left backoff is no longer selected', () => {
  const selection = withPort({}, small, 'c', true);
  const later = groupOf('small.example', ['d']);
  expect(tickOf(selection, [later])).toBe(false);
  expect(retryOf(selection, [later])).toEqual({ groupIds: [], exceptIds: [], ids: [] });
});

test('a ticked port stays selected when newer ones take its place in the list', () => {
  const selection = withPort({}, large, 'a', true);
  expect(retryOf(selection, [groupOf('large.example', ['y', 'z'], 202)]).ids).toEqual(['a']);
});
