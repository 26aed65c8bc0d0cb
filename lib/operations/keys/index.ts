export { generateKey, importKey } from './add-key';
export { deleteKey } from './delete-key';
export { downloadPublicKey } from './download-public-key';
export { getKey, listKeys } from './list-keys';
export { renameKey } from './rename-key';
