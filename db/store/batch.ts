import type { Tx } from './connection';
import type { Job } from './writer';

type Batch<Item, Value> = { items: Item[]; values: Promise<Value[]> };

/** Collects items until their write job starts, and handles them in one call, which returns a value for each item. */
export function batched<Item, Value>(
  write: (job: Job<Value[]>) => Promise<Value[]>,
  handle: (tx: Tx, items: Item[]) => Promise<Value[]>,
  maxItems = 512,
): (item: Item) => Promise<Value> {
  let open: Batch<Item, Value> | null = null;

  function start(): Batch<Item, Value> {
    const items: Item[] = [];
    const close = (): void => {
      if (open?.items === items) open = null;
    };
    const values = write((tx) => {
      close();
      return handle(tx, items);
    });
    // A job can be refused without ever starting.
    values.catch(close);
    return { items, values };
  }

  return (item) => {
    if (!open || open.items.length >= maxItems) open = start();
    const index = open.items.push(item) - 1;
    return open.values.then((values) => values[index] as Value);
  };
}
