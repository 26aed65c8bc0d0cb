import * as z from 'zod';
import { limits } from './limits';
import { definitionOf, type PortType } from './port-types';
import { fieldProblem } from './problem';

const placeholder = /\{([^{}:]*)(?::([^{}]*))?\}/g;
const dateField = /yyyy|yy|MM|dd|HH|mm|ss|SSS/g;
const plainFields = ['name', 'stem', 'ext', 'folder', 'id'];

function isKnown(field: string, format: string | undefined): boolean {
  if (format === undefined) return [...plainFields, 'date', 'seq'].includes(field);
  if (field === 'seq') return /^([1-9]|1[0-5])$/.test(format);
  return field === 'date' && format !== '' && !/[a-z]/i.test(format.replace(dateField, '').replaceAll('T', ''));
}

const unknownIn = (template: string): string | undefined =>
  [...template.matchAll(placeholder)].find(([, field = '', format]) => !isKnown(field, format))?.[0] ??
  template.replace(placeholder, '').match(/[{}]/)?.[0];

function tidyPlaceholder(_: string, field: string, format?: string): string {
  return `{${field.trim().toLowerCase()}${format === undefined ? '' : `:${format.trim()}`}}`;
}

const isDots = (part: string): boolean => /^[. ]+$/.test(part);

export const nameTemplateSchema = z
  .string()
  .trim()
  .max(500)
  .overwrite((template) => template.replaceAll('\\', '/').replace(placeholder, tidyPlaceholder))
  .superRefine((template, context) => {
    const text = unknownIn(template);
    if (text) context.addIssue({ code: 'custom', ...fieldProblem('template-unknown', { text }) });
  })
  .refine((template) => !/[\p{Cc}\p{Cs}]/u.test(template), fieldProblem('control-character'))
  .refine((template) => !/^\/|\/$/.test(template) && !template.split('/').some(isDots), fieldProblem('template-path'));

export type Naming = { nameTemplate: string; timeZone: string; hasFolders: boolean };
export type NamedFile = { name: string; folder?: string | null; id: string; number: number };

/** Without a template, a file keeps its name. */
export function namingOf(type: PortType, automation: { nameTemplate: string | null; timeZone: string }): Naming {
  const hasFolders = definitionOf(type).folderRoot !== undefined;
  return { nameTemplate: automation.nameTemplate || '{name}', timeZone: automation.timeZone, hasFolders };
}

export const usesNumber = (template: string): boolean => template.includes('{seq');

const dateFormats = new Map<string, Intl.DateTimeFormat>();

function dateFieldsOf(at: number, timeZone: string): Record<string, string | undefined> {
  const digits = '2-digit';
  const format =
    dateFormats.get(timeZone) ??
    new Intl.DateTimeFormat('en', {
      ...{ year: 'numeric', month: digits, day: digits, hour: digits, minute: digits, second: digits },
      ...{ fractionalSecondDigits: 3, hourCycle: 'h23', timeZone },
    });
  dateFormats.set(timeZone, format);
  const parts = Object.fromEntries(format.formatToParts(at).map(({ type, value }) => [type, value]));
  const { year, month: MM, day: dd, hour: HH, minute: mm, second: ss, fractionalSecond: SSS } = parts;
  return { yyyy: year, yy: year?.slice(-2), MM, dd, HH, mm, ss, SSS };
}

/** Whatever a partner called its file or its folders, the result stays below the send folder. */
function confined(path: string, hasFolders: boolean): string {
  const parts = path.split('/').filter((part) => part !== '');
  const safe = parts.map((part) => (isDots(part) ? '_' : part.replace(/[\\\p{Cc}]/gu, '_')));
  return safe.join(hasFolders ? '/' : '_') || '_';
}

/** Makes the function that names the files queued at one time. */
export function namerOf({ nameTemplate, timeZone, hasFolders }: Naming, at: number): (file: NamedFile) => string {
  const date = nameTemplate.includes('{date') ? dateFieldsOf(at, timeZone) : {};
  return ({ name, folder, id, number }) => {
    const dot = name.lastIndexOf('.');
    const [stem, ext] = dot > 0 ? [name.slice(0, dot), name.slice(dot)] : [name, ''];
    const values: Record<string, string> = { name, stem, ext, folder: folder ?? '', id };
    const path = nameTemplate.replace(placeholder, (_, field: string, format?: string) => {
      if (field === 'seq') return String(number).padStart(Number(format ?? 1), '0');
      if (field === 'date') return (format ?? 'yyyyMMdd').replace(dateField, (letters) => date[letters] ?? '');
      return values[field] ?? '';
    });
    return confined(path, hasFolders);
  };
}

const encoder = new TextEncoder();

export const isTooLong = (path: string): boolean =>
  path.split('/').some((part) => encoder.encode(part).length > limits.fileNameBytes);
