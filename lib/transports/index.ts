import type { PortType, SettingsOf } from '@/lib/model/port-types';
import type { Transport } from './transport';

// Loaded on first use, so that a protocol costs memory and start-up time only where a port needs it.
const loaders: { [Type in PortType]: () => Promise<{ transport: Transport<SettingsOf<Type>> }> } = {
  folder: () => import('./folder'),
  http: () => import('./http'),
  sftp: () => import('./sftp'),
  ftp: () => import('./ftp'),
  s3: () => import('./s3'),
  as2: () => import('./as2'),
  inbox: () => import('./inbox'),
};

export async function transportFor<Type extends PortType>(type: Type): Promise<Transport<SettingsOf<Type>>> {
  return (await loaders[type]()).transport;
}
