import { expect, test } from 'vitest';
import { retryOf, selectedCount, tickOf, withGroups, withPort } from './selection';

const groupOf = (host, ids, portCount = ids.length) => ({
  host,
  cause: { code: 'dns' },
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
    groups: [{ host: 'large.example', causeCode: 'dns' }],
    ids: ['d'],
  });
});

test('unticking a port of a ticked group leaves the other listed ports', () => {
  const selection = withPort(withGroups({}, [large], true), large, 'a', false);
  expect(retryOf(selection, [large])).toEqual({ groups: [], ids: ['b'] });
});

test('a port that has left backoff is no longer selected', () => {
  const selection = withPort({}, small, 'c', true);
  const later = groupOf('small.example', ['d']);
  expect(tickOf(selection, [later])).toBe(false);
  expect(retryOf(selection, [later])).toEqual({ groups: [], ids: [] });
});
