import { describeConformance, diskPartner } from '@/e2e/conformance';
import { folder } from '@/lib/model/port-types/folder';
import { transport } from '.';

describeConformance({
  name: 'Folder',
  transport,
  schema: folder.schema,
  async start() {
    const disk = await diskPartner();
    return { ...disk, settings: { sendPath: disk.sendDirectory, receivePath: disk.receiveDirectory } };
  },
});
