import { requireFile } from '@/db/files/lookup';
import { requireLink } from '@/db/inbox/links';
import { requireIncident } from '@/db/incidents/find';
import { portNotFound } from '@/db/ports/load';
import { hasPort } from '@/db/scope/lookups';
import type { OperationName, ParsedInputOf } from '@/lib/model/contract';
import type { Context } from '../context';
import { requireOwnKey } from './keys';
import { refuseHiddenDestinations } from './routes';

/**
 * What an operation may do for a caller with a scope. Its reads always see only the scope's rows.
 * - `reads`: it cannot write.
 * - `checks-itself`: it writes only what it has found by such a read, or what `checkPortInScope` has passed.
 * - `own-account`: it touches no port, and has the whole store.
 * - A function refuses a target outside the scope, as if there were none. The operation may then write.
 * - `narrow` takes hidden ports out of a list. The operation may then write.
 */
type Rule<Input> =
  | 'reads'
  | 'checks-itself'
  | 'own-account'
  | ((context: Context, input: Input) => Promise<unknown>)
  | { narrow(input: Input, visiblePortIds: Set<string>): Input };

async function onPort({ store }: Context, input: { id: string } | { portId: string }): Promise<void> {
  const id = 'portId' in input ? input.portId : input.id;
  if (!(await hasPort(store.read, id))) throw portNotFound(id);
}

const onFile = ({ store }: Context, { id }: { id: string }): Promise<unknown> => requireFile(store.read, id);
const onKey = ({ store }: Context, { id }: { id: string }): Promise<void> => requireOwnKey(store.read, id);

/** An operation that is not here is closed to every caller with a scope. */
export const scopeRules: { [Name in OperationName]?: Rule<ParsedInputOf<Name>> } = {
  changeOwnPassword: 'own-account',
  getSettings: 'reads',
  getSystemStatus: 'reads',
  getSamples: 'reads',

  listPorts: 'reads',
  getPort: 'reads',
  getPartnerSheet: 'reads',
  exportPorts: 'reads',
  previewPortDeletion: 'reads',
  testPort: 'checks-itself',
  countSourceFiles: 'reads',
  listBackoffGroups: 'reads',
  createPort: 'checks-itself',
  getImportTemplate: 'reads',
  importPorts: 'checks-itself',
  retryPorts: { narrow: (choice, visible) => ({ ...choice, ids: choice.ids.filter((id) => visible.has(id)) }) },
  savePort: onPort,
  deletePort: onPort,
  duplicatePort: (context, { id }) => refuseHiddenDestinations(context.store.read, id),
  trustHostKey: onPort,
  trustCertificate: onPort,
  generatePortKey: onPort,
  holdPort: onPort,
  liftHold: onPort,
  holdPorts: 'checks-itself',
  liftHolds: 'checks-itself',
  listPartners: 'reads',
  listAttention: 'reads',
  listDeadlines: 'reads',

  listFiles: 'reads',
  countFiles: 'reads',
  getFile: 'reads',
  downloadProof: 'reads',
  previewSend: 'reads',
  previewFileDeletion: 'reads',
  listUploadPorts: 'reads',
  queueFile: onPort,
  requeueFiles: onPort,
  deleteFiles: 'checks-itself',
  checkDownload: onFile,
  downloadFile: onFile,
  requeueFile: onFile,
  setFileAside: onFile,
  resendFile: onFile,
  deleteFile: onFile,

  getFlow: 'reads',
  previewRoutes: 'reads',
  previewName: 'reads',
  routeFile: onFile,
  routeFiles: onPort,

  listIncidents: 'reads',
  getIncident: 'reads',
  exportIncidents: 'reads',
  getPartnerMessage: 'reads',
  getPartnerReport: 'reads',
  exportPartnerReport: 'reads',
  getAvailability: 'reads',
  acknowledgeIncident: ({ store }, { id }) => requireIncident(store.read, id),

  getRun: 'reads',
  sendFiles: onPort,
  receiveFiles: onPort,
  skipExistingFiles: onPort,

  listApplicationLog: 'reads',
  listTransactionLog: 'reads',
  listAuditLog: 'reads',
  exportApplicationLog: 'reads',
  exportTransactionLog: 'reads',
  exportAuditLog: 'reads',
  listCycles: 'reads',
  listBackoffPeriods: 'reads',
  getKeyMetrics: 'reads',
  getHistory: 'reads',

  listUploadLinks: 'reads',
  createUploadLink: onPort,
  revokeUploadLink: ({ store }, { id }) => requireLink(store.read, id),

  listKeys: 'reads',
  getKey: 'reads',
  downloadPublicKey: 'reads',
  importKey: 'checks-itself',
  generateKey: 'checks-itself',
  renameKey: onKey,
  deleteKey: onKey,
};
