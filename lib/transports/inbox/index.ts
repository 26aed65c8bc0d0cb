import type { InboxSettings } from '@/lib/model/port-types/inbox';
import type { Transport } from '../transport';

/** Never reached: no run or test starts on a port that has no host, and can neither send nor poll. */
async function connect(): Promise<never> {
  throw new Error('An inbox connects to nobody.');
}

export const transport: Transport<InboxSettings> = {
  openSender: connect,
  openSource: connect,
  test: connect,
  probe: connect,
  checkSettings: async () => ({}),
};
