import { z } from 'zod';
import { limits } from './limits';
import { fieldProblem } from './problem';

const encoder = new TextEncoder();

/** A name that means the same thing in every folder: no path, and nothing that could end a protocol's line. */
export const fileNameSchema = z
  .string()
  .min(1)
  .refine((name) => !/[/\\]/.test(name) && name !== '.' && name !== '..', fieldProblem('file-name-path'))
  .refine((name) => !/[\p{Cc}\p{Cs}]/u.test(name), fieldProblem('file-name-control'))
  .refine(
    (name) => encoder.encode(name).length <= limits.fileNameBytes,
    fieldProblem('file-name-long', { limit: limits.fileNameBytes }),
  );
