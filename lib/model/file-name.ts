import * as z from 'zod';
import { limits } from './limits';
import { fieldProblem } from './problem';

const encoder = new TextEncoder();

const hasNoPath = (name: string): boolean => !/[/\\]/.test(name) && name !== '.' && name !== '..';
const hasNoControl = (name: string): boolean => !/[\p{Cc}\p{Cs}]/u.test(name);
/** No UTF-16 unit takes more than three bytes, which spares most names the count. */
const isShort = (name: string): boolean =>
  3 * name.length <= limits.fileNameBytes || encoder.encode(name).length <= limits.fileNameBytes;

/** A name that means the same thing in every folder: no path, and nothing that could end a protocol's line. */
export const fileNameSchema = z
  .string()
  .min(1)
  .refine(hasNoPath, fieldProblem('file-name-path'))
  .refine(hasNoControl, fieldProblem('file-name-control'))
  .refine(isShort, fieldProblem('file-name-long', { limit: limits.fileNameBytes }));

/** The schema's rules without its reasons, for long listings. */
export function isFileName(name: string): boolean {
  return name !== '' && hasNoPath(name) && hasNoControl(name) && isShort(name);
}
