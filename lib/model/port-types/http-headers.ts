import { z } from 'zod';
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

/** A port's own request headers. A name may be pasted with its colon; a row that is all empty is dropped. */
export const headersSchema = z
  .record(z.string().max(256), z.string().trim().max(8192))
  .overwrite((headers) =>
    Object.fromEntries(
      Object.entries(headers)
        .map(([name, value]) => [name.replace(/:\s*$/, '').trim(), value])
        .filter(([name, value]) => name || value),
    ),
  )
  .refine((headers) => Object.keys(headers).length <= maxHeaders, {
    ...fieldProblem('headers-many', { limit: maxHeaders }),
    abort: true,
  })
  .superRefine((headers, context) => {
    const names = Object.keys(headers);
    for (const [index, name] of names.entries()) {
      const code = problemWith(name, headers[name] ?? '', names.slice(0, index));
      // What follows a colon or a space may be a secret that was pasted with the name.
      if (code) context.addIssue({ code: 'custom', ...fieldProblem(code, { name: name.replace(/[:\s].*/s, '') }) });
    }
  });
