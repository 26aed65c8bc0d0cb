import { describe } from 'vitest';
import { diskPartner } from '@/e2e/conformance';
import { testNameEncodings } from '@/e2e/conformance/name-encodings';
import { folder } from '@/lib/model/port-types/folder';
import { transport } from '.';

// Other systems refuse a name that is not Unicode.
describe.runIf(process.platform === 'linux')('on Linux', () => {
  testNameEncodings({
    name: 'a folder',
    transport,
    schema: folder.schema,
    async start() {
      const disk = await diskPartner();
      return { ...disk, settings: { sendPath: disk.sendDirectory, receivePath: disk.receiveDirectory } };
    },
  });
});
