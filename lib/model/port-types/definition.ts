import type { z } from 'zod';

export type PortTypeDefinition<Fields extends z.ZodObject> = {
  /** One entry for each setting, made with `field`. */
  fields: Fields;
  /** The fields, with what people paste tidied first and the checks between fields after. */
  schema: z.ZodType<z.output<Fields>>;
  defaultConcurrency: number;
  /** What its receiving automation is called. */
  receiveLabel: 'receive' | 'download';
  /** The partner's host, for grouping and search. Empty for a local folder. Never holds a secret. */
  host(settings: z.output<Fields>): string;
  canSend(settings: z.output<Fields>): boolean;
  canReceive(settings: z.output<Fields>): boolean;
};

export function definePortType<Fields extends z.ZodObject>(
  definition: PortTypeDefinition<Fields>,
): PortTypeDefinition<Fields> {
  return definition;
}

export const directionsByPath = {
  canSend: (settings: { sendPath: string }): boolean => settings.sendPath !== '',
  canReceive: (settings: { receivePath: string }): boolean => settings.receivePath !== '',
};
