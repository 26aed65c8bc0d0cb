import { limits } from '@/lib/model/limits';
import { Problem } from '@/lib/model/problem';
import type { Exchange } from '../exchange';

type Usage = { running: number; begun: number; minuteEndsAt: number };

/** Each instance counts for itself. Only a valid link gets an entry, so strangers cannot make this grow. */
const usageByLink = new Map<string, Usage>();

export async function withinRate<Value>(
  { services, response }: Exchange,
  linkId: string,
  upload: () => Promise<Value>,
): Promise<Value> {
  const now = services.store.clock.elapsedMs();
  const usage = usageByLink.get(linkId) ?? { running: 0, begun: 0, minuteEndsAt: now };
  usageByLink.set(linkId, usage);
  if (now >= usage.minuteEndsAt) Object.assign(usage, { begun: 0, minuteEndsAt: now + 60_000 });

  function refuse(code: string, limit: number, seconds: number): never {
    response.setHeader('retry-after', seconds);
    throw new Problem('rate-limited', code, { limit, seconds });
  }
  if (usage.running >= limits.linkUploadsAtOnce) refuse('link-busy', limits.linkUploadsAtOnce, 1);
  if (usage.begun >= limits.linkUploadsPerMinute)
    refuse('link-rate', limits.linkUploadsPerMinute, Math.ceil((usage.minuteEndsAt - now) / 1000));

  usage.begun += 1;
  usage.running += 1;
  try {
    return await upload();
  } finally {
    usage.running -= 1;
  }
}
