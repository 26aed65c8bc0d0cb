import type * as z from 'zod';
import type { Stage } from '../cause';

export type PortTypeDefinition<Fields extends z.ZodObject> = {
  /** One entry for each setting, made with `field`. */
  fields: Fields;
  /** The fields, with what people paste tidied first and the checks between fields after. */
  schema: z.ZodType<z.output<Fields>>;
  /** Spreads an address that was pasted into one setting over the others. `schema` does so too. */
  spreadAddress?(settings: unknown): unknown;
  defaultConcurrency: number;
  /** What its receiving automation is called. */
  receiveLabel: 'receive' | 'download';
  /** The partner's host, for grouping and search. Empty for a local folder. Never holds a secret. */
  host(settings: z.output<Fields>): string;
  /** For a type that holds sessions, which servers limit: where it logs in, and as whom. `account` holds secrets. */
  login?(settings: z.output<Fields>): { address: string; account: string };
  /** Of a type with folders: what a path starts from. It is equal for two ports that would reach the same files. */
  folderRoot?(settings: z.output<Fields>, isAbsolute: boolean): unknown[];
  /** What Test connection goes through with these settings. */
  stages(settings: z.output<Fields>): Stage[];
  /** The settings that give access to this server's own files, so that only an admin may change them. */
  adminSettings?: string[];
  /** The setting without which it cannot send. A type without one never sends. */
  sendSetting?: string;
  /** Partners bring files to it, so it receives although it has nothing to poll and `canReceive` is false. */
  acceptsIncoming?: true;
  canSend(settings: z.output<Fields>): boolean;
  canReceive(settings: z.output<Fields>): boolean;
};

export function definePortType<Fields extends z.ZodObject>(
  definition: PortTypeDefinition<Fields>,
): PortTypeDefinition<Fields> {
  return definition;
}

export function stagesToLogin(isSecure: boolean): Stage[] {
  return isSecure ? ['name', 'connect', 'secure', 'login'] : ['name', 'connect', 'login'];
}

export const directionsByPath = {
  sendSetting: 'sendPath',
  canSend: (settings: { sendPath: string }): boolean => settings.sendPath !== '',
  canReceive: (settings: { receivePath: string }): boolean => settings.receivePath !== '',
};
