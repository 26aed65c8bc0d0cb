import type { Caller, CallOperation } from './contract';

/** The one way from Next into the running server, which keeps native packages out of Next's bundle. */
export type Seam = {
  call: CallOperation;
  sessionCookie: string;
  /** Reads the session, language and time zone from a page request's headers. */
  callerOf(headers: Headers): Promise<Caller>;
};

export const seamHolder = globalThis as { breakwater?: Seam };

export const cookieNames = {
  locale: 'breakwater-locale',
  timeZone: 'breakwater-time-zone',
};
