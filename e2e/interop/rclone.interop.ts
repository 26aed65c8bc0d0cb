import { sftp } from '@/lib/model/port-types/sftp';
import { transport } from '@/lib/transports/sftp';
import { describeConformance } from '../conformance';
import { startRclone } from '../servers/rclone';

describeConformance({
  name: 'rclone with SFTP',
  transport,
  schema: sftp.schema,
  // It rewrites broken names into sound ones, so the suite may not put any in its folder. And it opens a file
  // again in the middle of a read, so one that is withdrawn at that moment can arrive mixed (docs/folders.md).
  start: async () => ({ ...(await startRclone()), receiveDirectory: undefined, withdraw: undefined }),
});
