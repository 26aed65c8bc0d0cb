import { diskPartner } from '../conformance/disk-partner';
import { startOpenSsh } from '../servers/openssh';
import { pgpParties } from '../support/pgp-partner';
import { onDisk, type Place } from './places';
import type { TestFiles } from './test-files';

/**
 * A bank that takes and offers encrypted files. Encrypting twice never gives the same bytes, so a file that is encrypted
 * anew after a crash would wait for ever behind its own earlier copy.
 */
export async function startBank(files: TestFiles) {
  const [ssh, drop] = await Promise.all([startOpenSsh(), diskPartner()]);
  const keys: object[] = [];
  const { us, bank, pgp } = await pgpParties((key) => keys.push(key));
  const [inbound, source] = [onDisk(ssh.sendDirectory), onDisk(drop.receiveDirectory)];
  const target: Place = {
    ...inbound,
    names: async () => (await inbound.names()).map((name) => name.replace(/\.pgp$/, '')),
    read: async (name) => bank.decrypt(await inbound.read(`${name}.pgp`), us),
  };
  return {
    keys,
    target,
    source,
    ports: [
      { id: 'pgp', type: 'sftp', settings: { ...ssh.settings, receivePath: '' }, pgp },
      {
        id: 'from-pgp',
        type: 'folder',
        settings: { receivePath: drop.receiveDirectory, afterReceive: 'delete', settleSeconds: 0 },
        automation: { receiveSchedule: { everySeconds: 1 }, forwardTo: 'pgp' },
        pgp,
      },
    ],
    async restock(): Promise<void> {
      for (let count = 0; count < 4; count++) {
        const { file, bytes } = files.make('from-pgp', 'pgp', true);
        await source.publish(`${file.name}.pgp`, await bank.encrypt(bytes, us));
      }
    },
    stop: () => Promise.all([ssh.dispose(), drop.stop()]),
  };
}
