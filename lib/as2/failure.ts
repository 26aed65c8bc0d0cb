import type { MdnModifier } from '@/lib/model/contract/as2';

/** Why a message is not taken. Its text goes to whoever sent it, so it never quotes the message. */
export class MessageRefused extends Error {
  constructor(
    readonly modifier: MdnModifier,
    text: string,
  ) {
    super(text);
  }
}

/** Bytes that are not the MIME or BER that they claim to be. */
export class Malformed extends MessageRefused {
  constructor(text: string) {
    super('unexpected-processing-error', text);
  }
}
