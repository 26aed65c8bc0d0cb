import type { Store } from '@/db/store/store';
import type { Links } from './links';
import type { Patience } from './patience';
import type { Settling } from './receive/settling';

/** What the parts of one engine share. */
export type Workshop = {
  store: Store;
  patience: Patience;
  links: Links;
  settling: Settling;
  /** Changes if the other instances take this one for dead, and it joins again. */
  runId(): string;
  /** For faults of our own. A partner's are results, and never come here. */
  onFault(error: unknown): void;
};
