import { garbageCounter } from '@/lib/disk/garbage';

/** The library copies each block several times, and keeps some copies past a minor collection. */
export const countGarbage = garbageCounter(() => 1024 ** 2, 24 * 1024 ** 2);
