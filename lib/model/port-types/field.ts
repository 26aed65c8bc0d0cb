import * as z from 'zod';
import type { KeyNeed } from '../key';

/** How a setting is shown and kept. Its label and hint are `portFields.<name>` in the catalogues. */
export type FieldTraits = {
  group: 'connection' | 'login' | 'security' | 'send' | 'receive' | 'limits' | 'partnership' | 'receipts';
  /** Write-only: no answer holds it. */
  secret?: true;
  /** A secret that the partner never gets, so it is kept for a new destination. */
  neverSent?: true;
  /** Names where secrets go, or the proxy that they pass: changing it needs them again. */
  destination?: true | 'proxy';
  /** For a setting whose type alone does not choose its control. */
  control?: 'multiline' | 'ssh-key' | 'host-keys' | 'headers' | 'url';
  /** It names a key of the Keys page (`keyIdSchema`) or several (`keyIdsSchema`), and gets a key picker. */
  key?: KeyNeed;
  /** Shown only while this other setting has this value. */
  shownWhen?: { name: string; value: string };
  /** Folded away until asked for. */
  advanced?: true;
  placeholder?: string;
};

export const fieldTraits = z.registry<FieldTraits>();

/** Declares a setting. Validation, the form, the API schema and secrecy all follow from this. */
export function field<Schema extends z.ZodType>(schema: Schema, traits: FieldTraits): Schema {
  const declared = schema.clone();
  fieldTraits.add(declared, traits);
  return declared;
}

/** In every optional text setting, the empty text means "not set". */
export const text = (maxLength = 1024): z.ZodDefault<z.ZodString> => z.string().trim().max(maxLength).default('');

/** Not trimmed: a space may be part of it. */
export const password = (): z.ZodDefault<z.ZodString> => z.string().max(4096).default('');

export const pem = (): z.ZodDefault<z.ZodString> =>
  z
    .string()
    .trim()
    .max(256 * 1024)
    .overwrite((value) => value.replaceAll('\r\n', '\n'))
    .default('');

export const tcpPort = (): z.ZodInt => z.int().min(1).max(65_535);
