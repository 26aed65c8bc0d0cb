import { hash, randomUUID } from 'node:crypto';
import { shortened } from '../shared/names';

/**
 * A claim name is the file's own, then a mark of the port and one of the claim, and `.part` so that other programs
 * leave it alone. It does not start with a dot, since many servers hide or refuse such names.
 */
const claimName = /^(.+)\.bw([\da-f]{4})[\da-f]{8}\.part$/s;

export function markOfPort(portId: string): string {
  return hash('sha256', portId).slice(0, 4);
}

export function newClaimName(name: string, portMark: string): string {
  return shortened(name, '', `.bw${portMark}${randomUUID().slice(0, 8)}.part`);
}

/** Null for any other name. */
export function readClaimName(name: string): { name: string; portMark: string } | null {
  const match = name.endsWith('.part') ? claimName.exec(name) : null;
  return match && { name: match[1] as string, portMark: match[2] as string };
}
