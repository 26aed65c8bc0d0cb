import type { StoredPort } from '@/db/ports/load';
import { hasSetting } from '@/lib/model/port-types';
import { hostKeySchema } from '@/lib/model/port-types/host-key';
import { Problem } from '@/lib/model/problem';
import type { Handler } from '../context';
import { validated } from '../validation';
import { amendPort } from './save-port';

function requireSetting({ type }: StoredPort, name: string): void {
  if (!hasSetting(type, name)) throw new Problem('conflict', 'port-not-sftp');
}

export const trustHostKey: Handler<'trustHostKey'> = (context, input) => {
  const fingerprint = validated(hostKeySchema, input.fingerprint, 'fingerprint');
  return amendPort(context, input.id, (port) => {
    requireSetting(port, 'hostKeys');
    const hostKeys = [...(port.shown.settings.hostKeys as string[]), fingerprint];
    return { patch: { settings: { hostKeys } }, deed: { code: 'host-key-trusted', values: { fingerprint } } };
  });
};

export const generatePortKey: Handler<'generatePortKey'> = async (context, { id }) => {
  const { generateKeyPair } = await import('@/lib/transports/sftp/keys');
  const { privateKey } = generateKeyPair(`breakwater-${id}`);
  return amendPort(context, id, (port) => {
    requireSetting(port, 'privateKey');
    return { patch: { settings: { privateKey, passphrase: null, sshKey: null } }, deed: { code: 'key-generated' } };
  });
};
