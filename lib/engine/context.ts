import type { Store } from '@/db/store/store';
import type { SessionPool } from './connections/session-pool';
import type { SourceMemories } from './receive/source-memory';
import type { StoreRetry } from './store-retry';

/** What the parts of one engine share. */
export type EngineContext = {
  store: Store;
  storeRetry: StoreRetry;
  sessions: SessionPool;
  sources: SourceMemories;
  /** Changes if the other instances take this one for dead, and it joins again. */
  runId(): string;
  /** Where partners reach this installation. */
  publicUrl?(): string;
  /** For faults of our own. A partner's are results, and never come here. */
  onFault(error: unknown): void;
};
