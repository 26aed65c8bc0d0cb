import { hash, randomInt } from 'node:crypto';
import { shortened } from './names';

/**
 * A claim name is the file's own, then a mark of the port and a number, and `.part` so that other programs leave it
 * alone. It does not start with a dot, since many servers hide or refuse such names. It adds 15 bytes, so that a name
 * of 240 can be read back from it whole.
 */
const claimName = /^(.+)\.bw([\da-z]{3})[\da-z]{4}\.part$/s;

let claimNumber = randomInt(36 ** 4);

function lastDigits(value: number, count: number): string {
  return (value % 36 ** count).toString(36).padStart(count, '0');
}

export function markOfPort(portId: string): string {
  return lastDigits(hash('sha256', portId, 'buffer').readUInt32BE(), 3);
}

export function newClaimName(name: string, portMark: string): string {
  return shortened(name, '', `.bw${portMark}${lastDigits(++claimNumber, 4)}.part`);
}

/** Null for any other name. */
export function readClaimName(name: string): { name: string; portMark: string } | null {
  const match = name.endsWith('.part') ? claimName.exec(name) : null;
  return match && { name: match[1] as string, portMark: match[2] as string };
}
