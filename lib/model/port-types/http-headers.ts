import * as z from 'zod';
import { fieldProblem } from '../problem';

const maxHeaders = 50;
const token = /^[!#$%&'*+.^`|~\w-]+$/;
/** They describe the connection or the file, so each request sets its own. */
const reserved = /^(?:connection|content-length|expect|idempotency-key|keep-alive|transfer-encoding|upgrade)$/i;

function problemWith(name: string, value: string, earlierNames: string[]): string | undefined {
  if (!token.test(name)) return 'header-name';
  if (reserved.test(name)) return 'header-reserved';
  if (earlierNames.some((earlier) => earlier.toLowerCase() === name.toLowerCase())) return 'header-repeated';
  return /[^\P{Cc}\t]/u.test(value) ? 'header-value' : undefined;
}

/** A name may be pasted with its colon, and a row that is all empty is dropped. */
function rowsOf(headers: Record<string, string>): [name: string, value: string][] {
  return Object.entries(headers)
    .map(([name, value]): [string, string] => [name.trim().replace(/:$/, '').trim(), value])
    .filter(([name, value]) => name || value);
}

/** A port's own request headers. They are checked as rows, since tidying would make one of two that share a name. */
export const headersSchema = z
  .record(z.string().max(256), z.string().trim().max(8192))
  .refine((headers) => rowsOf(headers).length <= maxHeaders, {
    ...fieldProblem('headers-many', { limit: maxHeaders }),
    abort: true,
  })
  .superRefine((headers, context) => {
    const earlierNames: string[] = [];
    for (const [name, value] of rowsOf(headers)) {
      const code = problemWith(name, value, earlierNames);
      // What follows a colon or a space may be a secret that was pasted with the name.
      if (code) context.addIssue({ code: 'custom', ...fieldProblem(code, { name: name.replace(/[:\s].*/s, '') }) });
      earlierNames.push(name);
    }
  })
  .overwrite((headers) => Object.fromEntries(rowsOf(headers)));
