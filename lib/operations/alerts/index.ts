export { createAlertChannel } from './create-channel';
export { deleteAlertChannel } from './delete-channel';
export { listAlertChannels } from './list-channels';
export { saveAlertChannel } from './save-channel';
export { testAlertChannel } from './test-channel';
