/** What a commit touched. It wakes the engine and refreshes open pages, on every instance. */
export type Change = {
  topics: Topic[];
  /** The ports that were touched, or `all` when there are too many to name. */
  ports: string[] | 'all';
};

export type Topic =
  | 'ports'
  | 'files'
  | 'logs'
  | 'runs'
  | 'settings'
  | 'instances'
  | 'alerts'
  | 'incidents'
  | 'access'
  | 'keys'
  | 'system';

export const everything: Change = {
  topics: [
    'ports',
    'files',
    'logs',
    'runs',
    'settings',
    'instances',
    'alerts',
    'incidents',
    'access',
    'keys',
    'system',
  ],
  ports: 'all',
};
