export { getRun } from './get-run';
export { receiveFiles, sendFiles, skipExistingFiles } from './start-run';
