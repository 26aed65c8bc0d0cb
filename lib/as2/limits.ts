/** How much of a message's structure is read. Real messages stay far below each of these. */
export const structureLimits = {
  headerBytes: 16 * 1024,
  preambleBytes: 64 * 1024,
  /** A signature with its certificates, or the list of recipients. */
  cmsBytes: 256 * 1024,
  berDepth: 32,
  signers: 8,
  receiptBytes: 256 * 1024,
  messageIdLength: 998,
} as const;
