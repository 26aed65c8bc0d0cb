import { findFile } from '@/db/files/lookup';
import { listTries } from '@/db/records/list';
import type { Row } from '@/db/schema/tables';
import { searchKeyOf } from '@/db/store/connection';
import { termsOf } from '@/db/text-match';
import type { Words } from '@/lib/i18n/words';
import { agentSchema } from '@/lib/model/actor';
import type { OutputOf } from '@/lib/model/contract';
import { iso } from '@/lib/model/iso-time';
import { directions } from '@/lib/model/port';
import type { Handler } from '../context';
import { storedFilter } from '../stored-filter';
import { csvFile } from './csv';
import { readLog } from './read-log';

type Item = OutputOf<'listTransactionLog'>['items'][number];

function itemOf(row: Row<'transactionLog'>, words: Words): Item {
  const { seq, at, portId, instance, direction, result, fileId, fileName, by } = row;
  const cause = row.cause && words.cause(row.cause);
  const values = { direction, name: fileName ?? '', cause: cause?.message ?? '' };
  const message = words.t(`logs.tries.${cause && fileName === null ? 'fault' : result}`, values);
  return { id: seq, at: iso(at), portId, instance, direction, result, fileId, fileName, message, cause, by };
}

/** The terms that a successful try can have only in its own values, so that the database can sift by them. */
function ownTerms(terms: string[], { t, agent }: Words): string[] {
  const fixedTexts = [
    ...directions.map((direction) => t('logs.tries.success', { direction, name: ' ' })),
    ...directions.map((direction) => t(`activity.directions.${direction}`)),
    ...agentSchema.shape.kind.options.map((kind) => agent({ kind, name: '' })),
    t('activity.results.success'),
  ];
  const fixedWords = termsOf(fixedTexts.join(' '));
  const withoutStop = terms.map((term) => term.replace(/[.。]$/, ''));
  return withoutStop.filter((term) => !fixedWords.some((word) => word.includes(term)));
}

export const listTransactionLog: Handler<'listTransactionLog'> = async ({ store, words }, given) => {
  const file = given.search && !given.fileId ? await findFile(store.read, searchKeyOf(given.search)) : undefined;
  const request = file ? { ...given, fileId: file.id, search: undefined } : given;
  const filter = { ...(await storedFilter(store.read, request)), terms: ownTerms(termsOf(request.search), words) };
  return readLog(
    {
      name: 'transactions',
      rows: (page) => listTries(store.read, filter, page),
      itemOf: (row) => itemOf(row, words),
      textsOf: ({ direction, result, message, portId, instance, by, cause }) => [
        words.t(`activity.directions.${direction}`),
        words.t(`activity.results.${result}`),
        message,
        portId,
        instance,
        words.agent(by),
        cause?.code,
        cause?.detail,
      ],
    },
    request,
  );
};

export const exportTransactionLog: Handler<'exportTransactionLog'> = async (context, filter) => {
  const { t, agent } = context.words;
  return csvFile(context, 'transaction-log', (page) => listTransactionLog(context, { ...filter, ...page }), {
    port: ({ portId }) => portId,
    instance: ({ instance }) => instance,
    direction: ({ direction }) => t(`logs.csv.${direction}`),
    result: ({ result }) => t(`logs.csv.${result}`),
    fileName: ({ fileName }) => fileName,
    fileId: ({ fileId }) => fileId,
    by: ({ by }) => agent(by),
    message: ({ message }) => message,
    causeCode: ({ cause }) => cause?.code,
    detail: ({ cause }) => cause?.detail,
  });
};
