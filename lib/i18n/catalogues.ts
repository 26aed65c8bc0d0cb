import type {} from 'use-intl';
import type { Locale } from '@/lib/model/settings';
import { en } from './en';
import { zh } from './zh';

export const catalogues: Record<Locale, typeof en> = { en, zh };

declare module 'use-intl' {
  interface AppConfig {
    Locale: Locale;
    Messages: typeof en;
  }
}
