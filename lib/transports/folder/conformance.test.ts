import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { describeConformance, diskPartner } from '@/e2e/conformance';
import { folder } from '@/lib/model/port-types/folder';
import { transport } from '.';

// A folder on the data directory's own disk is served by other system calls than one elsewhere.
for (const parent of [tmpdir(), '/dev/shm'].filter((path) => existsSync(path))) {
  describeConformance({
    name: `Folder in ${parent}`,
    transport,
    schema: folder.schema,
    async start() {
      const disk = await diskPartner(parent);
      return { ...disk, settings: { sendPath: disk.sendDirectory, receivePath: disk.receiveDirectory } };
    },
  });
}
