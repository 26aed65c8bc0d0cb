import type { Cause } from '@/lib/model/cause';
import type { Pgp } from '@/lib/model/pgp';
import type { StepInput } from '../steps/step';

// What passes between the main thread and the worker.

export type JobKey = { name: string; armored: string };

export type SendSetup = { direction: 'send'; pgp: Pgp; recipients: JobKey[]; signers: JobKey[] };
export type ReceiveSetup = { direction: 'receive'; pgp: Pgp; ownKeys: JobKey[]; signers: JobKey[]; mostBytes: number };

/** Without a file, only the keys are checked. */
export type Job = { setup: SendSetup | ReceiveSetup; now: number; file?: StepInput };

/** Each request but `cancel` gets one reply. */
export type Request = { id: number; action: Job | 'next' | 'cancel' };

export type Failure =
  { kind: 'key' | 'file'; cause: Cause } | { kind: 'damaged' } | { kind: 'other'; message: string; code?: string };

export type Reply = { id: number } & ({ bytes: Uint8Array; isLast: boolean } | { failure: Failure });
