import type { Words } from '@/lib/i18n/words';
import type { Failure, Problem } from '@/lib/model/problem';
import type { FieldProblems } from './validation';

const mostNamedInMessage = 5;

export function fieldTexts(problems: FieldProblems, words: Words): Record<string, string> {
  return Object.fromEntries(Object.entries(problems).map(([path, phrase]) => [path, words.phrase('fields', phrase)]));
}

/** For whoever sees only the message, as on the command line. */
function summaryOf(fields: Record<string, string>, { t }: Words): string {
  const all = Object.entries(fields);
  const named = all
    .slice(0, mostNamedInMessage)
    .map(([path, problem]) => (path ? t('errors.field-problem', { path, problem }) : problem));
  const count = all.length - named.length;
  return (count > 0 ? [...named, t('errors.more-problems', { count })] : named).join(' ');
}

export function failureOf({ kind, code, values, fields: problems }: Problem, words: Words): Failure {
  if (!problems) return { kind, code, message: words.phrase('errors', { code, values }) };
  const fields = fieldTexts(problems, words);
  const message = words.phrase('errors', { code, values: { problems: summaryOf(fields, words), ...values } });
  return { kind, code, message, fields };
}
