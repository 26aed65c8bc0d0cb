import { expect, test } from 'vitest';
import { groupsOf } from './flow-groups';

const port = (id, kind = 'idle') => ({ id, unrouted: 0, status: { condition: { kind }, files: { error: 0 } } });
const shapeOf = (groups) =>
  groups.map(({ sources, destinations }) =>
    [sources, destinations].map((ports) => ports.map(({ id }) => id).join(' ')),
  );

test('ports that share a source or a destination are drawn together, with trouble first', () => {
  const ports = [...['a', 'b', 'b2', 'c', 'p2', 'p10', 'q'].map((id) => port(id)), port('z', 'paused')];
  const links = ['a p10', 'a p2', 'b p2', 'b2 q', 'c q', 'c z', 'q a'].map((pair) => pair.split(' '));
  const groups = groupsOf(
    ports,
    links.map(([from, to]) => ({ from, to })),
  );
  expect(shapeOf(groups)).toEqual([
    ['c b2', 'z q'],
    ['a b', 'p2 p10'],
    ['q', 'a'],
  ]);
});
