import type { Cause } from '@/lib/model/cause';
import type { Look } from '../folder-like/primitives';
import type { Reader } from './encoding';

export const statusCodes = { ok: 0, endOfFile: 1, denied: 3, failure: 4, unsupported: 8 } as const;

/** Codes past 8 belong to later versions of the protocol, but some servers send them anyway. */
const causeByStatus: Record<number, Cause['code']> = {
  2: 'path-missing',
  3: 'permission',
  // OpenSSH's answer to a name that is too long or not allowed.
  5: 'name-invalid',
  10: 'path-missing',
  11: 'name-taken',
  12: 'permission',
  14: 'partner-full',
  15: 'partner-full',
  20: 'name-invalid',
};

/** The server's "no" to one request. It is a value and no exception, since "no such file" is the usual answer. */
export class Refusal {
  constructor(
    readonly status: number,
    private readonly message: Buffer | null,
  ) {}

  get isMissing(): boolean {
    return causeByStatus[this.status] === 'path-missing';
  }

  get isForbidden(): boolean {
    return this.status === statusCodes.denied || this.status === statusCodes.unsupported;
  }

  get cause(): Cause {
    const detail = this.message?.toString();
    const isFull = this.status === statusCodes.failure && /no space|quota|disk (is )?full/i.test(detail ?? '');
    return { code: isFull ? 'partner-full' : (causeByStatus[this.status] ?? 'rejected'), ...(detail && { detail }) };
  }
}

/**
 * What a read has brought. A request that is made far ahead outlives minor collections, and so would its bytes if its
 * promise held them itself.
 */
export class Data {
  constructor(private readonly pieces: Buffer[]) {}

  /** Only once. */
  take(): Buffer[] {
    return this.pieces.splice(0);
  }
}

/** Null where the server does not say. */
export type Attributes = { size: number | null; kind: 'file' | 'folder' | 'other' | null; modifiedAt: number | null };
export type FolderEntry = Attributes & { name: Buffer };

export function lookOf(answer: Attributes | Refusal): Look {
  if (!(answer instanceof Refusal)) return answer;
  return answer.isMissing ? 'absent' : 'unknown';
}

/** The type of packet that means success for a request, and how to read it. */
export type Reply<T> = { type: number; read(reader: Reader): T };

export const replies = {
  version: { type: 2, read: readExtensions },
  status: { type: 101, read: (): null => null },
  handle: { type: 102, read: readHandle },
  data: { type: 103, read: (reader: Reader): Data => new Data(reader.pieces()) },
  entries: { type: 104, read: readEntries },
  attributes: { type: 105, read: readAttributes },
  limits: { type: 201, read: readLimits },
} satisfies Record<string, Reply<unknown>>;

/** Reads what follows a packet's type and id. Throws if it is no answer to the request. */
export function readReply<T>(type: number, reader: Reader, expected: Reply<T>): T | Refusal {
  if (type === replies.status.type) {
    const status = reader.uint32();
    if (status !== statusCodes.ok) return new Refusal(status, reader.isAtEnd ? null : reader.bytes());
  }
  if (type !== expected.type) throw new Error(`SFTP packet of type ${type} where ${expected.type} was due`);
  return expected.read(reader);
}

/** Copied, so that a handle does not keep its whole chunk alive. */
function readHandle(reader: Reader): Buffer {
  const handle = reader.bytes();
  if (handle.length > 256) throw new Error(`SFTP handle of ${handle.length} bytes`);
  return Buffer.from(handle);
}

function readAttributes(reader: Reader): Attributes {
  const flags = reader.uint32();
  const size = flags & 1 ? reader.uint64() : null;
  if (flags & 2) reader.uint64();
  const format = flags & 4 ? reader.uint32() & 0o170000 : 0;
  if (flags & 8) reader.uint32();
  const modifiedAt = flags & 8 ? reader.uint32() * 1000 : null;
  if (flags & 0x8000_0000) for (let left = 2 * reader.uint32(); left > 0; left--) reader.bytes();
  const kind = format === 0o100000 ? 'file' : format === 0o040000 ? 'folder' : format ? 'other' : null;
  return { size, kind, modifiedAt };
}

function readEntries(reader: Reader): FolderEntry[] {
  const entries: FolderEntry[] = [];
  for (let left = reader.uint32(); left > 0; left--) {
    const name = reader.bytes();
    const longLine = reader.bytes();
    const { size, kind, modifiedAt } = readAttributes(reader);
    entries.push({
      name,
      size,
      modifiedAt,
      kind: kind ?? kindInLongLine(longLine.toString()),
    });
  }
  return entries;
}

/** The line is meant to look like one of `ls -l`. */
function kindInLongLine(line: string): Attributes['kind'] {
  const letter = /^([-dlbcps])[-r][-w]/.exec(line)?.[1];
  return letter ? (({ '-': 'file', d: 'folder' } as const)[letter] ?? 'other') : null;
}

function readExtensions(reader: Reader): Set<string> {
  const names = new Set<string>();
  for (; !reader.isAtEnd; reader.bytes()) names.add(reader.text());
  return names;
}

function readLimits(reader: Reader): { readBytes: number; writeBytes: number } {
  reader.uint64();
  return { readBytes: reader.uint64(), writeBytes: reader.uint64() };
}
