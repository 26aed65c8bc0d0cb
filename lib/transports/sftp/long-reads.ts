import type { OnReadOpts, Socket } from 'node:net';

const leastRoomBytes = 32 * 1024;
const [shortestSlabBytes, longestSlabBytes] = [64 * 1024, 1024 ** 2];

/**
 * By itself Node reads 64 KiB at a time, so that ssh2 has to copy every second packet together. This reads into slabs
 * that grow with the traffic. No part of a slab is used twice, since ssh2 keeps pieces of it.
 */
export function longReads(socket: () => Socket): OnReadOpts {
  let room = Buffer.alloc(0);
  let readBytes = 0;
  return {
    buffer() {
      if (room.length < leastRoomBytes)
        room = Buffer.allocUnsafeSlow(Math.min(shortestSlabBytes + readBytes, longestSlabBytes));
      return room;
    },
    callback(length) {
      const chunk = room.subarray(0, length);
      room = room.subarray(length);
      readBytes += length;
      return socket().push(chunk);
    },
  };
}
