import type { SftpClient } from './client';

/** OpenSSH's window for one channel. A client cannot widen it, so over a distance it caps what the channel carries. */
const channelWindowBytes = 2 * 1024 ** 2;
const mostChannels = 4;
/** A spare channel closes soon, since it holds a process on the server. */
const spareIdleMs = 1000;

type Channel = { client: SftpClient; loadBytes: number; closing?: NodeJS.Timeout };

/** Spreads uploads over several SFTP channels of one connection, and opens them while the ones it has are full. */
export class Channels {
  readonly #first: Channel;
  readonly #open: Set<Channel>;
  #isGrowing = false;
  #allowed = mostChannels;

  /** `openSpare` answers null if the server allows no more. */
  constructor(
    first: SftpClient,
    private readonly openSpare: () => Promise<SftpClient | null>,
  ) {
    this.#first = { client: first, loadBytes: 0 };
    this.#open = new Set([this.#first]);
  }

  /** Runs an upload of this many bytes on the channel that has least to do. */
  async carry<T>(bytes: number, upload: (client: SftpClient) => Promise<T>): Promise<T> {
    let channel = this.#first;
    for (const other of this.#open) if (other.loadBytes < channel.loadBytes) channel = other;
    if (channel.loadBytes >= channelWindowBytes) void this.#grow();
    clearTimeout(channel.closing);
    // One more, so that an empty file keeps its channel open too.
    channel.loadBytes += bytes + 1;
    try {
      return await upload(channel.client);
    } finally {
      channel.loadBytes -= bytes + 1;
      this.#closeIfIdle(channel);
    }
  }

  /** Uses the other channels for one large upload, which a single channel's window would slow down. */
  async withOthers<T>(own: SftpClient, upload: (others: SftpClient[]) => Promise<T>): Promise<T> {
    await this.#grow();
    const others = [...this.#open].filter(({ client }) => client !== own);
    for (const channel of others) {
      clearTimeout(channel.closing);
      channel.loadBytes += channelWindowBytes;
    }
    try {
      return await upload(others.map(({ client }) => client));
    } finally {
      for (const channel of others) {
        channel.loadBytes -= channelWindowBytes;
        this.#closeIfIdle(channel);
      }
    }
  }

  async #grow(): Promise<void> {
    if (this.#isGrowing) return;
    this.#isGrowing = true;
    await Promise.all(Array.from({ length: this.#allowed - this.#open.size }, () => this.#add()));
    this.#isGrowing = false;
  }

  async #add(): Promise<void> {
    const client = await this.openSpare();
    if (!client) {
      this.#allowed--;
      return;
    }
    const channel = { client, loadBytes: 0 };
    this.#open.add(channel);
    this.#closeIfIdle(channel);
  }

  #closeIfIdle(channel: Channel): void {
    if (channel.loadBytes > 0 || channel === this.#first) return;
    channel.closing = setTimeout(() => {
      this.#open.delete(channel);
      channel.client.leave();
    }, spareIdleMs).unref();
  }
}
