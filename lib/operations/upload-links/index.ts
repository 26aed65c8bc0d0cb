export { createUploadLink } from './create-link';
export { listUploadLinks } from './list-links';
export { revokeUploadLink } from './revoke-link';
