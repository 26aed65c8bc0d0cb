import { listApplicationRows } from '@/db/records/list';
import { iso } from '@/lib/model/iso-time';
import type { Handler } from '../context';
import { storedFilter } from '../stored-filter';
import { csvFile } from './csv';
import { readLog } from './read-log';

export const listApplicationLog: Handler<'listApplicationLog'> = ({ store, words }, request) =>
  readLog(
    {
      name: 'application',
      rows: async (page) => listApplicationRows(store.read, await storedFilter(store.read, request), page),
      itemOf: ({ seq, at, portId, instance, level, entry }) => ({
        id: seq,
        at: iso(at),
        level,
        portId,
        instance,
        code: entry.code,
        message: words.logEntry(entry),
        cause: 'cause' in entry ? words.cause(entry.cause) : null,
      }),
      textsOf: ({ level, message, portId, instance, cause }) => [
        words.t(`activity.levels.${level}`),
        message,
        portId,
        instance,
        cause?.message,
        cause?.code,
        cause?.detail,
      ],
    },
    request,
  );

export const exportApplicationLog: Handler<'exportApplicationLog'> = async (context, filter) =>
  csvFile(context, 'application-log', (page) => listApplicationLog(context, { ...filter, ...page }), {
    level: ({ level }) => context.words.t(`logs.csv.${level}`),
    port: ({ portId }) => portId,
    instance: ({ instance }) => instance,
    message: ({ message }) => message,
    causeCode: ({ cause }) => cause?.code,
    detail: ({ cause }) => cause?.detail,
  });
