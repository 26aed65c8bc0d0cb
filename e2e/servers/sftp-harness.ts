import { onTestFinished } from 'vitest';
import { type SftpSettings, sftp } from '@/lib/model/port-types/sftp';
import { transport } from '@/lib/transports/sftp';
import { Harness } from '../conformance/harness';

/** The SFTP transport against a server that lasts as long as the test. */
export async function sftpHarness<Server extends { settings: object; dispose(): Promise<void> }>(
  starting: Promise<Server>,
): Promise<{ server: Server; harness: Harness<SftpSettings> }> {
  const server = await starting;
  onTestFinished(() => server.dispose());
  return { server, harness: await Harness.create({ transport, schema: sftp.schema }, server.settings) };
}
