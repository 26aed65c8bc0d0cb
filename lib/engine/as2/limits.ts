/** What `POST /as2` allows. Anyone can call it, and two AS2 names are no secret. */
export const inboundLimits = {
  /** Refusals for one address and one port. When they are used up, it gets 429 until more have built up. */
  refusalBurst: 300,
  refusalsPerSecond: 10,
  /** Requests under way, from one address for one port, and in all. */
  atOnceEach: 128,
  atOnce: 1024,
  /** Of the disk's room above its minimum, the most that messages may take before they are verified. */
  unverifiedShare: 0.75,
  /** An asynchronous message up to this size is unpacked before its 200, and a larger one after. */
  unpackFirstBytes: 4 * 1024 ** 2,
  /** One line in the application log for each port and kind of refusal in this time. */
  logEveryMs: 600_000,
} as const;
