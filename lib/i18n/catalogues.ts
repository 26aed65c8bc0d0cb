import type {} from 'use-intl';
import type { Locale } from '@/lib/model/settings';
import { en } from './en';
import { zh } from './zh';

export const catalogues: Record<Locale, typeof en> = { en, zh };

type ServerSection = 'errors' | 'fields' | 'causes' | 'logs' | 'audit' | 'alerts' | 'uploadPage';

/** Without the sections that the server puts into words itself. */
export function browserMessages(locale: Locale): Omit<typeof en, ServerSection> {
  const { errors, fields, causes, logs, audit, alerts, uploadPage, ...messages } = catalogues[locale];
  return messages;
}

declare module 'use-intl' {
  interface AppConfig {
    Locale: Locale;
    Messages: typeof en;
  }
}
