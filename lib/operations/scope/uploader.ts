import type { OperationName } from '@/lib/model/contract';
import type { Handler } from '../context';
import { queueFile } from '../files';

/** All that an uploader can do. */
export const uploaderOperations = new Set<OperationName>(['queueFile', 'listUploadPorts', 'changeOwnPassword']);

/** Answers with the file as it was handed in. Why it waits, or the number in its new name, would tell of other files. */
const uploadOnly: Handler<'queueFile'> = async (context, upload) => {
  // A repeat answers with the first file of its key, so an uploader's keys are its own. No other key has a tab.
  const idempotencyKey = upload.idempotencyKey && `${context.actor.id}\t${upload.idempotencyKey}`;
  const { id, portId, direction, size, sha256, createdAt } = await queueFile(context, { ...upload, idempotencyKey });
  return {
    ...{ id, portId, direction, name: upload.name, size, sha256, createdAt, queuedBy: context.by },
    status: direction === 'send' ? 'unsent' : 'received',
    attempts: 0,
    deliveredAt: null,
    cause: null,
    waiting: null,
    hasContent: true,
    possibleDuplicate: false,
    sentBy: null,
    location: null,
    reply: null,
    unchecked: [],
    origin: null,
    originalName: null,
    folder: null,
    unrouted: false,
  };
};

export const handlerForUploader: { [Name in OperationName]?: Handler<Name> } = { queueFile: uploadOnly };
