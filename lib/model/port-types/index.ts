import * as z from 'zod';
import { as2 } from './as2';
import type { PortTypeDefinition } from './definition';
import { folder } from './folder';
import { ftp } from './ftp';
import { http } from './http';
import { inbox } from './inbox';
import { s3 } from './s3';
import { sftp } from './sftp';

export const portTypes = { folder, http, sftp, ftp, s3, as2, inbox };

export type PortType = keyof typeof portTypes;
export const portTypeSchema = z.enum(Object.keys(portTypes) as PortType[]);

export type SettingsOf<Type extends PortType> = z.output<(typeof portTypes)[Type]['fields']>;

/** A type with its settings, secrets included. */
export type Endpoint = { [Type in PortType]: { type: Type; settings: SettingsOf<Type> } }[PortType];

export function definitionOf(type: PortType): PortTypeDefinition<z.ZodObject> {
  return portTypes[type];
}

export function hasSetting(type: PortType, name: string): boolean {
  return name in portTypes[type].fields.shape;
}
