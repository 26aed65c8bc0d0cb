import type { Actor } from '@/lib/model/actor';
import { originOf } from '@/lib/model/port-types/web-address';

const urlFields = new Set(['url', 'receiveUrl', 'tokenUrl', 'location']);

/** A partner may repeat the path that it was asked for, in a redirect or an error page. */
function withoutPaths(text: string): string {
  return text.replace(/(https?:\/\/[^\s/?#]+)[^\s"'<>]*|(?<![\w<])\\?\/[^\s"'<>]+/gi, (_, origin = '/…') => origin);
}

function shownValue(holder: object, name: string, value: unknown): unknown {
  if (typeof value !== 'string') return forViewer(value);
  if (urlFields.has(name)) return originOf(value);
  const isHttpReply = name === 'detail' ? 'httpStatus' in holder : name === 'reply';
  return isHttpReply ? withoutPaths(value) : value;
}

function forViewer<Answer>(answer: Answer): Answer {
  if (Array.isArray(answer)) return answer.map(forViewer) as Answer;
  if (answer?.constructor !== Object) return answer;
  const entries = Object.entries(answer).map(([name, value]) => [name, shownValue(answer, name, value)]);
  return Object.fromEntries(entries);
}

/** A viewer gets only the scheme and host of a partner's URL, since a key can stand anywhere in the rest. */
export function shownTo<Answer>(actor: Actor | null, answer: Answer): Answer {
  return actor?.role === 'viewer' ? forViewer(answer) : answer;
}
