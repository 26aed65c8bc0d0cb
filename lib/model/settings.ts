import * as z from 'zod';
import { limits } from './limits';
import { secondsSchema } from './schedule';

export const locales = ['en', 'zh'] as const;
export const localeSchema = z.enum(locales);
export type Locale = z.infer<typeof localeSchema>;

export const backoffPolicySchema = z.strictObject({
  threshold: z.int().min(1).max(1000),
  stepSeconds: secondsSchema,
  maxSeconds: secondsSchema,
  resumeEarly: z.boolean(),
  checkSeconds: secondsSchema,
});
export type BackoffPolicy = z.infer<typeof backoffPolicySchema>;

const daysSchema = z.int().min(1).max(36_500);

export const globalSettingsSchema = z.strictObject({
  backoffPolicy: backoffPolicySchema,
  retention: z.strictObject({ contentDays: daysSchema, recordDays: daysSchema }),
  storage: z.strictObject({
    maxFileBytes: z.int().min(1),
    /** Intake is refused while less than this is free on the data directory's disk. */
    minFreeBytes: z.int().min(0),
  }),
  /** With a mask for its password. Empty is no proxy. */
  proxy: z.string(),
  /** The hosts and domains that are reached without it, with commas between them. */
  proxyBypass: z.string(),
});
export type GlobalSettings = z.infer<typeof globalSettingsSchema>;

/** The settings that are groups of others. */
export type SettingsSection = Exclude<keyof GlobalSettings, 'proxy' | 'proxyBypass'>;

export type Retention = GlobalSettings['retention'];

export function keepsLonger(one: Retention, other: Retention): boolean {
  return one.contentDays > other.contentDays || one.recordDays > other.recordDays;
}

export const defaultSettings: GlobalSettings = {
  backoffPolicy: { threshold: 3, stepSeconds: 3600, maxSeconds: 43_200, resumeEarly: false, checkSeconds: 30 },
  retention: { contentDays: 90, recordDays: 400 },
  storage: { maxFileBytes: limits.defaultFileBytes, minFreeBytes: 256 * 1024 ** 2 },
  proxy: '',
  proxyBypass: '',
};
