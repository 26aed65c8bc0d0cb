import { ByteReader, collect } from '../byte-reader';
import type { Certificate } from '../cms/certificate';
import { Malformed, MessageRefused } from '../failure';
import { structureLimits } from '../limits';
import { type Mic, parseMic } from '../mic';
import { contentTypeOf, type Headers, parseFields, readHeaders } from '../mime/headers';
import { MultipartReader } from '../mime/multipart';
import { decodedBody } from '../mime/transfer-encoding';
import { unpackMessage } from '../unpack';

/** What a receipt says. */
type Report = {
  originalMessageId: string | undefined;
  /** As it was written after the mode, such as `processed/warning: duplicate-document`. */
  disposition: string;
  /** Why the message was not taken. Undefined if it was. */
  error: string | undefined;
  warning: string | undefined;
  mic: Mic | undefined;
  /** The part that is meant for people. */
  text: string;
};

/** `signer` is the trusted certificate that signed it. `isSigned` without one means that the signature is no good. */
export type ReadMdn = Report & { isSigned: boolean; signer: Certificate | undefined };

const maxParts = 8;
const maxTextLength = 1000;

/** Some base64 encoders break a SHA-512 MIC after 76 characters, and do not indent the rest. */
const unwrapped = (fields: string): string => fields.replace(/\r?\n(?=[\w+/]{1,64}={0,2} ?,)/g, '');

function reportOf(fields: Headers, text: string): Report {
  const field = fields.disposition;
  if (!field) throw new Malformed('The receipt has no Disposition.');
  const disposition = (/^[^;:]*;(.*)$/s.exec(field)?.[1] ?? field).trim().slice(0, maxTextLength);
  const [, type = '', modifier = ''] = /^([a-z]*)\s*\/?\s*(.*)$/is.exec(disposition) ?? [];
  const reason = modifier.replace(/^(?:error|warning|failure)\s*:?\s*/i, '');
  const stated = (fields.error || fields.failure)?.slice(0, maxTextLength);
  const isWarning = /^warning/i.test(modifier) && !/[,;/]\s*(?:error|failure)\s*(?::|$)/i.test(modifier);
  const isTaken = type.toLowerCase() === 'processed' && (modifier === '' || isWarning) && !stated;
  return {
    originalMessageId: fields['original-message-id'],
    disposition,
    error: isTaken ? undefined : (!isWarning && reason) || stated || disposition || 'failed',
    warning: (isWarning && reason) || fields.warning?.slice(0, maxTextLength),
    mic: parseMic(fields['received-content-mic'] ?? ''),
    text: text.trim().slice(0, maxTextLength),
  };
}

async function readReport(headers: Headers, content: AsyncIterable<Buffer>): Promise<Report> {
  const type = contentTypeOf(headers);
  if (type.value !== 'multipart/report') throw new Malformed('It is not a multipart/report.');
  const parts = await MultipartReader.open(
    new ByteReader([await collect(content, structureLimits.receiptBytes)]),
    type,
  );
  let text = '';
  for (let count = 0; count < maxParts && !parts.isClosed; count++) {
    const bytes = await collect(parts.next(), Infinity);
    const part = new ByteReader([bytes]);
    // The part for people may have no headers, and not even the empty line.
    const partHeaders = await readHeaders(part).catch(() => undefined);
    const body = partHeaders ? await collect(decodedBody(partHeaders, part.rest()), Infinity) : bytes;
    if (partHeaders && contentTypeOf(partHeaders).value === 'message/disposition-notification') {
      return reportOf({ ...partHeaders, ...parseFields(unwrapped(body.toString('latin1')), () => {}) }, text);
    }
    text ||= body.toString();
  }
  throw new Malformed('The receipt has no message/disposition-notification part.');
}

/** Whether what was posted to us is a receipt and not a message. */
export async function isMdn(headers: Headers, body: Buffer): Promise<boolean> {
  const type = contentTypeOf(headers);
  if (type.value !== 'multipart/signed') return type.value === 'multipart/report';
  try {
    const parts = await MultipartReader.open(new ByteReader([body]), type);
    return contentTypeOf(await readHeaders(new ByteReader(parts.next()))).value === 'multipart/report';
  } catch (error) {
    if (error instanceof Malformed) return false;
    throw error;
  }
}

/** Throws `MessageRefused` if it is no receipt. One whose signature is no good is still read, to show what it says. */
export async function readMdn(
  headers: Headers,
  body: Buffer,
  trusted: Certificate[],
  triesCrlf = false,
): Promise<ReadMdn> {
  let report: Report | undefined;
  try {
    const { payload, signer } = await unpackMessage(
      { headers, body: () => [body] },
      {
        identities: [],
        trusted,
        required: [],
        unsignedDigest: 'sha1',
        maxInflatedBytes: structureLimits.receiptBytes,
        triesCrlf,
      },
      async (inner, content) => (report = await readReport(inner, content)),
    );
    return { ...payload, isSigned: signer !== undefined, signer };
  } catch (error) {
    if (!report || !(error instanceof MessageRefused)) throw error;
    return { ...report, isSigned: true, signer: undefined };
  }
}
