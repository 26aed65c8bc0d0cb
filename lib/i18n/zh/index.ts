import type { en } from '../en';
import { accessAudit, accessErrors, accessFields } from './access-errors';
import { activity } from './activity';
import { alerts } from './alerts';
import { as2, as2Causes, as2Errors, as2Fields, as2Logs, as2PortFields } from './as2';
import { audit } from './audit';
import { automation } from './automation';
import { backoff } from './backoff';
import { causes } from './causes';
import { channelFilter } from './channel-filter';
import { common } from './common';
import { dashboard } from './dashboard';
import { deadlineFields, deadlineLogs, deadlines } from './deadlines';
import { errors } from './errors';
import { fields } from './fields';
import { files } from './files';
import { inboxAudit, inboxErrors, inboxFields, uploadLinks, uploadPage } from './inbox';
import { incidentAudit, incidentErrors, incidents } from './incidents';
import { keyAudit, keyErrors, keyFields } from './key-errors';
import { keyPortFields, keys } from './keys';
import { leftOut } from './left-out';
import { logs } from './logs';
import { oddPartnerCauses, oddPartnerFields, oddPartnerPortFields } from './odd-partners';
import { portFields } from './port-fields';
import { importErrors, importFields, portImport } from './port-import';
import { portList } from './port-list';
import { portTypeErrors } from './port-type-errors';
import { ports } from './ports';
import { network, proxyCauses, proxyFields, proxyPortFields } from './proxy';
import { reportFields, reports } from './reports';
import { restore, restoreErrors } from './restore';
import { routeAudit, routeErrors, routeFields, routePortFields, routes } from './routes';
import { settings } from './settings';
import { shell } from './shell';

export const zh: typeof en = {
  errors: {
    ...errors,
    ...routeErrors,
    ...as2Errors,
    ...accessErrors,
    ...inboxErrors,
    ...importErrors,
    ...incidentErrors,
    ...keyErrors,
    ...restoreErrors,
  },
  fields: {
    ...fields,
    ...routeFields,
    ...deadlineFields,
    ...as2Fields,
    ...proxyFields,
    ...oddPartnerFields,
    ...portTypeErrors,
    ...accessFields,
    ...inboxFields,
    ...importFields,
    ...keyFields,
    ...reportFields,
  },
  causes: { ...causes, ...as2Causes, ...proxyCauses, ...oddPartnerCauses },
  logs: { ...logs, ...deadlineLogs, ...as2Logs },
  audit: { ...audit, ...routeAudit, ...accessAudit, ...inboxAudit, ...incidentAudit, ...keyAudit },
  alerts,
  common,
  shell,
  routes,
  restore,
  dashboard,
  activity,
  settings: { ...settings, network },
  ports,
  portFields: {
    ...portFields,
    ...routePortFields,
    ...as2PortFields,
    ...proxyPortFields,
    ...oddPartnerPortFields,
    ...keyPortFields,
  },
  as2,
  uploadLinks,
  uploadPage,
  backoff,
  files,
  automation,
  leftOut,
  keys,
  incidents,
  channelFilter,
  reports,
  deadlines,
  portList,
  portImport,
};
