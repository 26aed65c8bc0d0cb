import { accessAudit, accessErrors, accessFields } from './access-errors';
import { activity } from './activity';
import { alerts } from './alerts';
import { audit } from './audit';
import { automation } from './automation';
import { backoff } from './backoff';
import { causes } from './causes';
import { common } from './common';
import { dashboard } from './dashboard';
import { errors } from './errors';
import { fields } from './fields';
import { files } from './files';
import { keyAudit, keyErrors, keyFields } from './key-errors';
import { leftOut } from './left-out';
import { logs } from './logs';
import { portFields } from './port-fields';
import { portTypeErrors } from './port-type-errors';
import { ports } from './ports';
import { restore, restoreErrors } from './restore';
import { settings } from './settings';
import { shell } from './shell';

export const en = {
  errors: { ...errors, ...accessErrors, ...keyErrors, ...restoreErrors },
  fields: { ...fields, ...portTypeErrors, ...accessFields, ...keyFields },
  causes,
  logs,
  audit: { ...audit, ...accessAudit, ...keyAudit },
  alerts,
  common,
  shell,
  restore,
  dashboard,
  activity,
  settings,
  ports,
  portFields,
  backoff,
  files,
  automation,
  leftOut,
};
