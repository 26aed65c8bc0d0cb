export { getFlow } from './get-flow';
export { previewName } from './preview-name';
export { previewRoutes } from './preview-routes';
export { routeFile, routeFiles } from './route-files';
