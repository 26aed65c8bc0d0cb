import type * as z from 'zod';
import type { Actor } from '../actor';
import type { Result } from '../problem';
import type { Locale } from '../settings';
import { accessOperations } from './access';
import { activityOperations } from './activity';
import { alertOperations } from './alerts';
import { as2Operations } from './as2';
import { deadlineOperations } from './deadlines';
import { fileOperations } from './files';
import { incidentOperations } from './incidents';
import { keyOperations } from './keys';
import { portOperations } from './ports';
import { reportOperations } from './reports';
import { routeOperations } from './routes';
import { runOperations } from './runs';
import { systemOperations } from './system';
import { uploadLinkOperations } from './upload-links';

/** All that a user can do. The pages, the API and the command line call these, and nothing else. */
export const contract = {
  ...portOperations,
  ...fileOperations,
  ...routeOperations,
  ...runOperations,
  ...activityOperations,
  ...accessOperations,
  ...alertOperations,
  ...deadlineOperations,
  ...incidentOperations,
  ...keyOperations,
  ...reportOperations,
  ...as2Operations,
  ...systemOperations,
  ...uploadLinkOperations,
};

type Contract = typeof contract;

export type OperationName = keyof Contract;
export type ReadName = { [Name in OperationName]: Contract[Name]['kind'] extends 'read' ? Name : never }[OperationName];
export type InputOf<Name extends OperationName> = z.input<Contract[Name]['input']>;
export type ParsedInputOf<Name extends OperationName> = z.output<Contract[Name]['input']>;
export type OutputOf<Name extends OperationName> = z.output<Contract[Name]['output']>;

/** The operations that only wait for a partner's answer, and may be cancelled. */
export const partnerChecks = ['testPort', 'countSourceFiles', 'testAlertChannel'] as const;

export type Caller = {
  actor: Actor | null;
  /** Answers are put into words in this language and time zone. */
  locale: Locale;
  timeZone: string;
  /** The client's IP address, for the login limit. */
  address?: string;
  /** The scheme and host at which the caller reached this server, as its request states them. */
  origin?: string;
  /** Aborted when the caller stops waiting. Only the `partnerChecks` heed it. */
  signal?: AbortSignal;
};

export type CallOperation = <Name extends OperationName>(
  name: Name,
  caller: Caller,
  input: InputOf<Name>,
) => Promise<Result<OutputOf<Name>>>;
