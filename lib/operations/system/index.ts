export { addSamples } from './add-samples';
export { getSamples } from './get-samples';
export { getSettings } from './get-settings';
export { getSystemStatus } from './get-system-status';
export { releaseRestore } from './release-restore';
export { removeSamples } from './remove-samples';
export { saveSettings } from './save-settings';
export { setSamplePartner } from './set-sample-partner';
