import type { Handler } from '../context';
import { portView } from './port-view';

export const getPort: Handler<'getPort'> = (context, { id }) => portView(context, id);
