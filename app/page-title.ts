import type { Metadata } from 'next';
import { catalogues } from '@/lib/i18n/catalogues';
import { currentCaller } from './call-operation';

/** A page's `generateMetadata`, for a title in the reader's language. */
export function titled(pick: (messages: typeof catalogues.en) => string): () => Promise<Metadata> {
  return async () => ({ title: pick(catalogues[(await currentCaller()).locale]) });
}
