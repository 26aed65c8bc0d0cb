/** Every stated limit. Past one comes a refusal that names it. */
export const limits = {
  defaultFileBytes: 50 * 1024 ** 3,
  fileNameBytes: 255,
  portIdLength: 100,
  jsonBodyBytes: 1024 ** 2,
  importBodyBytes: 32 * 1024 ** 2,
  /** A key or certificate that is imported. */
  keyBytes: 512 * 1024,
  pageSize: 1000,
  chosenFiles: 10_000,
  /** How much of a partner's reply is read and kept. */
  replyBytes: 4096,
  concurrency: 512,
  /** Open at once on the partner listener. */
  partnerConnections: 2048,
  partnerConnectionsPerAddress: 512,
  /** The least that a partner's request must send. */
  partnerBytesPerMinute: 32 * 1024,
  linkUploadsAtOnce: 64,
  linkUploadsPerMinute: 6000,
  /** Ten years, so that no sum of times leaves the range of a date. */
  seconds: 10 * 365 * 86_400,
  timeoutSeconds: 86_400,
} as const;

/** Anyone can make a small AS2 or PGP message that inflates a thousandfold, and its signature is checked only afterwards. */
export function maxInflatedBytes(messageBytes: number): number {
  return Math.max(256 * 1024 ** 2, 200 * messageBytes);
}
