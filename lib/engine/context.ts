import type { Store } from '@/db/store/store';
import type { SessionPool } from './connections/session-pool';
import type { Doubts } from './receive/doubts';
import type { Partials } from './receive/partials';
import type { Settling } from './receive/settling';
import type { StoreRetry } from './store-retry';

/** What the parts of one engine share. */
export type EngineContext = {
  store: Store;
  storeRetry: StoreRetry;
  sessions: SessionPool;
  settling: Settling;
  doubts: Doubts;
  partials: Partials;
  /** Changes if the other instances take this one for dead, and it joins again. */
  runId(): string;
  /** Where partners reach this installation. */
  publicUrl?(): string;
  /** For faults of our own. A partner's are results, and never come here. */
  onFault(error: unknown): void;
};
