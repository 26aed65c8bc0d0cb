import type { OperationName } from '@/lib/model/contract';

export type RestRoute = {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  path: string;
  operation: OperationName;
  summary: string;
  /** Answers 201. */
  creates?: true;
  /** Without this, the body of a POST, PUT or PATCH is JSON with the operation's fields. */
  takes?: 'file' | 'exported-ports';
  /** Without this, the answer is JSON. */
  downloads?: 'application/octet-stream' | 'text/csv; charset=utf-8' | 'text/plain; charset=utf-8';
};

type Traits = Pick<RestRoute, 'creates' | 'takes' | 'downloads'>;
type Row = [request: `${RestRoute['method']} /${string}`, operation: OperationName, summary: string, traits?: Traits];

const creates = { creates: true } as const;
const csv = { downloads: 'text/csv; charset=utf-8' } as const;

// biome-ignore format: a table
const rowsBySubject: Record<string, Row[]> = {
  Ports: [
    ['GET /ports', 'listPorts', 'List ports. state=paused lists those in backoff'],
    ['POST /ports', 'createPort', 'Create a port', creates],
    ['GET /ports/{id}', 'getPort', 'Read a port and its status'],
    ['PATCH /ports/{id}', 'savePort', 'Save settings, merging field by field. Any save ends backoff'],
    ['GET /ports/{id}/deletion', 'previewPortDeletion', 'Count what deleting a port would discard and keep'],
    ['DELETE /ports/{id}', 'deletePort', 'Delete a port. The records of its delivered files stay'],
    ['POST /ports/{id}/duplicate', 'duplicatePort', 'Copy a port', creates],
    ['POST /ports/{id}/test', 'testPort', 'Test the connection'],
    ['POST /ports/{id}/count-source', 'countSourceFiles', 'Count the files that a receive would take'],
    ['POST /ports/{id}/host-keys', 'trustHostKey', 'Trust an SSH host key'],
    ['POST /ports/{id}/certificates', 'trustCertificate', 'Trust a server’s TLS certificate'],
    ['POST /ports/{id}/key-pair', 'generatePortKey', 'Generate an SSH key pair'],
    ['GET /ports/{id}/partner-sheet', 'getPartnerSheet', 'Read what an AS2 partner needs: our name, URL and certificate'],
    ['PUT /ports/{id}/hold', 'holdPort', 'Put a port on hold'],
    ['DELETE /ports/{id}/hold', 'liftHold', 'Lift a hold'],
    ['GET /ports/{id}/upload-links', 'listUploadLinks', 'List an inbox’s upload links'],
    ['POST /ports/{id}/upload-links', 'createUploadLink', 'Create an upload link. Only this answer holds its URL', creates],
    ['DELETE /upload-links/{id}', 'revokeUploadLink', 'Revoke an upload link'],
    ['POST /holds', 'holdPorts', 'Put many ports on hold'],
    ['POST /holds/lift', 'liftHolds', 'Lift the holds of many ports'],
    ['GET /partners', 'listPartners', 'List the partners that ports name'],
    ['GET /attention', 'listAttention', 'List the ports that need a person, worst first'],
    ['GET /export/ports', 'exportPorts', 'Export ports, without secrets'],
    ['POST /import/ports', 'importPorts', 'Import ports from JSON or CSV, or preview the changes', { takes: 'exported-ports' }],
    ['GET /import/template', 'getImportTemplate', 'Download a CSV template for importing ports', csv],
  ],
  Files: [
    ['POST /ports/{id}/files', 'queueFile', 'Queue a file. Answers once it is on disk', { ...creates, takes: 'file' }],
    ['GET /ports/{id}/files', 'listFiles', 'List a port’s files'],
    ['POST /ports/{id}/files/requeue', 'requeueFiles', 'Re-queue the files that fit a filter'],
    ['GET /ports/{id}/files/deletion', 'previewFileDeletion', 'Count what a delete removes, and the markers it frees'],
    ['POST /ports/{id}/files/delete', 'deleteFiles', 'Delete the files that fit a filter'],
    ['GET /files', 'listFiles', 'Find files on any port'],
    ['GET /file-counts', 'countFiles', 'Count the files that fit a filter, by status'],
    ['GET /files/{id}', 'getFile', 'Read a file’s record'],
    ['GET /files/{id}/content', 'downloadFile', 'Download a file', { downloads: 'application/octet-stream' }],
    ['GET /files/{id}/proof', 'downloadProof', 'Download a file’s AS2 receipt', { downloads: 'application/octet-stream' }],
    ['POST /files/{id}/set-aside', 'setFileAside', 'Set an Unsent file aside, as Error'],
    ['POST /files/{id}/requeue', 'requeueFile', 'Re-queue a file'],
    ['POST /files/{id}/resend', 'resendFile', 'Send a file again, as a new file', creates],
    ['DELETE /files/{id}', 'deleteFile', 'Delete a file'],
  ],
  Routes: [
    ['GET /flow', 'getFlow', 'Read what goes where, with each port’s status and backlog'],
    ['POST /ports/{id}/route-preview', 'previewRoutes', 'See where samples, or the last files received, would go'],
    ['GET /ports/{id}/name-preview', 'previewName', 'See the name that a template would give a file'],
    ['POST /files/{id}/route', 'routeFile', 'Route an unrouted file again'],
    ['POST /ports/{id}/files/route', 'routeFiles', 'Route all of a port’s unrouted files again'],
  ],
  Runs: [
    ['GET /ports/{id}/send-preview', 'previewSend', 'Count the files that would follow the named ones, as backoff ends'],
    ['POST /ports/{id}/send', 'sendFiles', 'Send the named files, or every Unsent file'],
    ['POST /ports/{id}/receive', 'receiveFiles', 'Receive now'],
    ['POST /ports/{id}/skip-existing', 'skipExistingFiles', 'Skip the files that are at the source now'],
    ['GET /runs/{id}', 'getRun', 'Read a manual run'],
  ],
  Backoff: [
    ['GET /backoff/groups', 'listBackoffGroups', 'Group the ports in backoff by host and diagnosis'],
    ['POST /backoff/retry', 'retryPorts', 'Start a manual run on many ports'],
    ['GET /ports/{id}/backoff-periods', 'listBackoffPeriods', 'List a port’s backoff periods'],
    ['GET /ports/{id}/cycles', 'listCycles', 'List a port’s cycles'],
  ],
  Deadlines: [['GET /deadlines', 'listDeadlines', 'List past due times, and the next of each deadline']],
  Incidents: [
    ['GET /incidents', 'listIncidents', 'List incidents'],
    ['GET /incidents/{id}', 'getIncident', 'Read an incident'],
    ['POST /incidents/{id}/acknowledge', 'acknowledgeIncident', 'Acknowledge an incident, with a note'],
    ['GET /incidents/{id}/message', 'getPartnerMessage', 'Write a message for the partner about an open incident'],
    ['GET /incidents.csv', 'exportIncidents', 'Export incidents', csv],
    ['GET /ports/{id}/availability', 'getAvailability', 'Read a port’s downtime over 90 days, and its last success'],
    ['GET /reports/partners', 'getPartnerReport', 'Read the partner report for a period'],
    ['GET /reports/partners.csv', 'exportPartnerReport', 'Export the partner report', csv],
  ],
  Logs: [
    ['GET /logs/application', 'listApplicationLog', 'Read the application log'],
    ['GET /logs/transactions', 'listTransactionLog', 'Read the transaction log'],
    ['GET /logs/audit', 'listAuditLog', 'Read the audit log'],
    ['GET /logs/application.csv', 'exportApplicationLog', 'Export the application log', csv],
    ['GET /logs/transactions.csv', 'exportTransactionLog', 'Export the transaction log', csv],
    ['GET /logs/audit.csv', 'exportAuditLog', 'Export the audit log', csv],
  ],
  Alerts: [
    ['GET /alert-channels', 'listAlertChannels', 'List alert channels'],
    ['POST /alert-channels', 'createAlertChannel', 'Create an alert channel', creates],
    ['PATCH /alert-channels/{id}', 'saveAlertChannel', 'Save an alert channel'],
    ['DELETE /alert-channels/{id}', 'deleteAlertChannel', 'Delete an alert channel'],
    ['POST /alert-channels/{id}/test', 'testAlertChannel', 'Send a test alert'],
  ],
  Keys: [
    ['GET /keys', 'listKeys', 'List keys and certificates, with the ports that use them'],
    ['POST /keys', 'importKey', 'Import a PGP key, a certificate or an SSH key, or update one', creates],
    ['POST /keys/generate', 'generateKey', 'Generate a key, or a self-signed certificate', creates],
    ['GET /keys/{id}', 'getKey', 'Read a key’s facts'],
    ['GET /keys/{id}/public', 'downloadPublicKey', 'Download the public half', { downloads: 'text/plain; charset=utf-8' }],
    ['PATCH /keys/{id}', 'renameKey', 'Rename a key'],
    ['DELETE /keys/{id}', 'deleteKey', 'Delete a key that no port uses'],
  ],
  Access: [
    ['GET /users', 'listUsers', 'List users'],
    ['POST /users', 'addUser', 'Add a user', creates],
    ['PATCH /users/{id}', 'setUserRole', 'Change a user’s role, ports or partners'],
    ['DELETE /users/{id}', 'removeUser', 'Remove a user, and revoke their tokens'],
    ['POST /password-resets', 'resetPassword', 'Set a user’s password, and sign them out'],
    ['GET /single-sign-on', 'getSingleSignOn', 'Read the settings of single sign-on'],
    ['PATCH /single-sign-on', 'saveSingleSignOn', 'Set up or change single sign-on'],
    ['DELETE /single-sign-on', 'removeSingleSignOn', 'Remove single sign-on'],
    ['GET /tokens', 'listTokens', 'List API tokens'],
    ['POST /tokens', 'createToken', 'Create an API token. Only this answer holds it', creates],
    ['DELETE /tokens/{id}', 'revokeToken', 'Revoke an API token'],
  ],
  System: [
    ['GET /settings', 'getSettings', 'Read the global settings'],
    ['PATCH /settings', 'saveSettings', 'Save global settings'],
    ['GET /settings/retention-preview', 'previewRetention', 'Count what shorter retention periods would remove'],
    ['GET /status', 'getSystemStatus', 'Read the version, free disk space and instances'],
    ['POST /restore/release', 'releaseRestore', 'Let a restored copy send and receive'],
    ['GET /key-metrics', 'getKeyMetrics', 'Read the dashboard’s figures'],
    ['GET /history', 'getHistory', 'Read hourly totals'],
  ],
};

export const restPrefix = '/api/v1';

/** The router and the OpenAPI document both follow from this. */
export const restRoutes: (RestRoute & { subject: string })[] = Object.entries(rowsBySubject).flatMap(
  ([subject, rows]) =>
    rows.map(([request, operation, summary, traits]) => {
      const [method, path] = request.split(' ') as [RestRoute['method'], string];
      return { subject, method, path, operation, summary, ...traits };
    }),
);
