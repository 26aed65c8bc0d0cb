import type { Client, ClientChannel } from 'ssh2';

/** What ssh2 keeps of a channel's flow control (RFC 4254, section 5.2). Its version is pinned, since this is not public. */
type Flow = { incoming: { window: number }; outgoing: { id: number; state: string } };
type Protocol = { _protocol: { channelWindowAdjust(channelId: number, bytes: number): void } };

const openBytes = 32 * 1024 ** 2;

/**
 * ssh2 lets a server send 2 MiB ahead, and makes room again only when half is used. Over any distance that caps
 * downloads. Our own read requests already bound what can come, so the window is kept open.
 */
export function keepWindowOpen(ssh: Client, channel: ClientChannel): void {
  const { incoming, outgoing } = channel as unknown as Flow;
  channel.on('data', () => {
    if (incoming.window > openBytes / 2 || outgoing.state !== 'open') return;
    (ssh as unknown as Protocol)._protocol.channelWindowAdjust(outgoing.id, openBytes - incoming.window);
    incoming.window = openBytes;
  });
}
