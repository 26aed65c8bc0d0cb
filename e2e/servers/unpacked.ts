import { join } from 'node:path';

/** A file of the packages that .ci/install-servers unpacks, because Debian cannot install them beside vsftpd. */
export function unpackedPath(path: string): string {
  return join('/opt/breakwater-test-servers', path);
}
