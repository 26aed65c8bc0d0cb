import type { OperationName } from '@/lib/model/contract';
import * as access from './access';
import * as activity from './activity';
import * as alerts from './alerts';
import type { Handler } from './context';
import * as deadlines from './deadlines';
import * as files from './files';
import * as incidents from './incidents';
import * as keys from './keys';
import * as ports from './ports';
import * as reports from './reports';
import * as routes from './routes';
import * as runs from './runs';
import * as system from './system';
import * as uploadLinks from './upload-links';

export const handlers: { [Name in OperationName]: Handler<Name> } = {
  ...access,
  ...activity,
  ...alerts,
  ...files,
  ...deadlines,
  ...incidents,
  ...keys,
  ...ports,
  ...routes,
  ...reports,
  ...runs,
  ...system,
  ...uploadLinks,
};
