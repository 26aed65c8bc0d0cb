import type { Handler } from '../context';

export const getSettings: Handler<'getSettings'> = ({ store }) => store.settings();
