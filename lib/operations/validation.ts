import type * as z from 'zod';
import { type Phrase, Problem } from '@/lib/model/problem';

export type FieldProblems = Record<string, Phrase>;

const mostProblems = 50;
const longestPath = 100;

const codeByType: Record<string, string> = {
  string: 'type-text',
  number: 'type-number',
  int: 'type-number',
  boolean: 'type-boolean',
  array: 'type-list',
  object: 'type-object',
  record: 'type-object',
};

function phraseOf(issue: z.core.$ZodIssue): Phrase {
  if (issue.code !== 'custom' && (issue.input === undefined || issue.input === null)) return { code: 'required' };
  switch (issue.code) {
    case 'custom':
      return (issue.params as Phrase | undefined) ?? { code: 'invalid' };
    case 'invalid_type':
      return { code: codeByType[issue.expected] ?? 'invalid' };
    case 'too_small': {
      const values = { limit: Number(issue.minimum) };
      if (issue.origin === 'string') return issue.input === '' ? { code: 'required' } : { code: 'text-short', values };
      return { code: issue.origin === 'array' ? 'list-short' : 'number-small', values };
    }
    case 'too_big': {
      const values = { limit: Number(issue.maximum) };
      if (issue.origin === 'string') return { code: 'text-long', values };
      return { code: issue.origin === 'array' ? 'list-long' : 'number-large', values };
    }
    case 'invalid_value':
      return { code: 'choice', values: { options: issue.values.join(', ') } };
    case 'invalid_union':
      return 'options' in issue && issue.options
        ? { code: 'choice', values: { options: issue.options.join(', ') } }
        : { code: 'invalid' };
    case 'invalid_format':
      if (issue.input === '') return { code: 'required' };
      return { code: ['email', 'datetime', 'uuid'].includes(issue.format) ? `format-${issue.format}` : 'invalid' };
    default:
      return { code: 'invalid' };
  }
}

/** The first problem of each field, by dotted path. None repeats what was typed, which may be a secret. */
function problemsOf(issues: z.core.$ZodIssue[], within: string[]): FieldProblems {
  const problems = new Map<string, Phrase>();
  for (const issue of issues) {
    const isUnknown = issue.code === 'unrecognized_keys';
    for (const last of isUnknown ? issue.keys.map((key) => [key]) : [[]]) {
      const path = [...within, ...issue.path, ...last].join('.').slice(0, longestPath);
      if (!problems.has(path) && problems.size < mostProblems)
        problems.set(path, isUnknown ? { code: 'unknown' } : phraseOf(issue));
    }
  }
  return Object.fromEntries(problems);
}

export type Checked<Value> = { value: Value; problems?: undefined } | { value?: undefined; problems: FieldProblems };

/** `within` is the path of the input in the whole request. */
export function check<Value>(schema: z.ZodType<Value>, input: unknown, ...within: string[]): Checked<Value> {
  const result = schema.safeParse(input, { reportInput: true });
  return result.success ? { value: result.data } : { problems: problemsOf(result.error.issues, within) };
}

export function invalidInput(problems: FieldProblems): Problem {
  return new Problem('invalid', 'invalid-input', undefined, problems);
}

export function refuseIfAny(problems: FieldProblems): void {
  if (Object.keys(problems).length > 0) throw invalidInput(problems);
}

export function validated<Value>(schema: z.ZodType<Value>, input: unknown, ...within: string[]): Value {
  const checked = check(schema, input, ...within);
  if (checked.problems) throw invalidInput(checked.problems);
  return checked.value;
}
