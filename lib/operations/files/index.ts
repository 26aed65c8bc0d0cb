export { deleteFile } from './delete-file';
export { downloadFile } from './download-file';
export { getFile } from './get-file';
export { deleteFiles, requeueFiles } from './in-bulk';
export { listFiles } from './list-files';
export { queueFile } from './queue-file';
export { requeueFile } from './requeue-file';
export { resendFile } from './resend-file';
