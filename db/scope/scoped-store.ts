import { partnerKeyOf } from '@/lib/model/partner';
import type { Scope } from '@/lib/model/scope';
import type { Db } from '../store/connection';
import type { Store } from '../store/store';
import { viewWriter } from './views';

const maxCached = 200;
const storesByWhole = new WeakMap<Store, Map<string, Store>>();

function scopedReader(store: Store, lists: string[]): Db {
  const { dialect, t } = store.read;
  const viewsFor = viewWriter(dialect, t);
  const reader = store.readThrough((text, values) => {
    // SQLite numbers parameters as they come, and PostgreSQL's have their numbers already.
    if (dialect === 'sqlite') return [`${viewsFor(text, ['?', '?', '?'])} ${text}`, [...lists, ...values]];
    const parameters = lists.map((_, index) => `$${values.length + index + 1}`);
    return [`${viewsFor(text, parameters)} ${text}`, [...values, ...lists]];
  });
  return { ...reader, unscoped: store.read };
}

/**
 * The store as a limited user or token has it: `read` sees only the rows of the scope's ports, whatever the query.
 * A write job still sees every row, since the checks that keep ports consistent span all of them.
 */
export function scopedStore(store: Store, { ports, partners }: Scope, readerId: string): Store {
  const lists = [ports, partners.map(partnerKeyOf), [readerId]].map((list) => JSON.stringify(list));
  const key = lists.join();
  // Kept, because prepared statements and shared commits belong to a store.
  const stores = storesByWhole.get(store) ?? new Map<string, Store>();
  const scoped = stores.get(key) ?? { ...store, read: scopedReader(store, lists) };
  if (stores.size >= maxCached) stores.clear();
  storesByWhole.set(store, stores.set(key, scoped));
  return scoped;
}
