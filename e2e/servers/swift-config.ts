import { userInfo } from 'node:os';

export const storageKinds = ['account', 'container', 'object'] as const;

export const swiftKeys = { accessKeyId: 'test:partner', secretAccessKey: 'right-secret' };

function defaults(root: string, tcpPort: number): string {
  return `[DEFAULT]
bind_ip = 127.0.0.1
bind_port = ${tcpPort}
workers = 0
user = ${userInfo().username}
swift_dir = ${root}
devices = ${root}/devices
mount_check = false
disable_fallocate = true
log_level = ERROR
`;
}

export function storageConfig(root: string, kind: string, tcpPort: number): string {
  return `${defaults(root, tcpPort)}
[pipeline:main]
pipeline = ${kind}-server
[app:${kind}-server]
use = egg:swift#${kind}
`;
}

export function proxyConfig(root: string, tcpPort: number, memcachedPort: number): string {
  return `${defaults(root, tcpPort)}
[pipeline:main]
pipeline = cache listing_formats s3api tempauth bulk slo proxy-server
[app:proxy-server]
use = egg:swift#proxy
account_autocreate = true
node_timeout = 60
conn_timeout = 10
[filter:cache]
use = egg:swift#memcache
memcache_servers = 127.0.0.1:${memcachedPort}
[filter:listing_formats]
use = egg:swift#listing_formats
[filter:s3api]
use = egg:swift#s3api
[filter:tempauth]
use = egg:swift#tempauth
user_${swiftKeys.accessKeyId.replace(':', '_')} = ${swiftKeys.secretAccessKey} .admin
[filter:bulk]
use = egg:swift#bulk
[filter:slo]
use = egg:swift#slo
`;
}

/** A Python program that writes a ring of one device for each kind of storage server. */
export function ringsProgram(root: string, tcpPorts: number[]): string {
  return `
from swift.common.ring import RingBuilder
for kind, port in zip(${JSON.stringify(storageKinds)}, ${JSON.stringify(tcpPorts)}):
    builder = RingBuilder(4, 1, 1)
    builder.add_dev(dict(region=1, zone=1, ip='127.0.0.1', port=port, replication_ip='127.0.0.1', replication_port=port, device='disk', weight=1))
    builder.rebalance()
    builder.get_ring().save(${JSON.stringify(root)} + '/' + kind + '.ring.gz')
`;
}
