import { lookup } from 'node:dns/promises';
import { BlockList, isIPv6 } from 'node:net';

const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIPv6(address) ? 'ipv6' : 'ipv4');

/** From the innermost out: this machine, its link (where clouds serve credentials), and private networks. */
const scopes = [
  ['127.0.0.0/8', '0.0.0.0/8', '::/127'],
  ['169.254.0.0/16', 'fe80::/10', 'fd00:ec2::/32', '100.100.100.200/32'],
  ['10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16', '100.64.0.0/10', 'fc00::/7'],
].map((subnets) => {
  const list = new BlockList();
  for (const [network = '', prefix] of subnets.map((subnet) => subnet.split('/')))
    list.addSubnet(network, Number(prefix), familyOf(network));
  return list;
});

function distanceOf(address: string): number {
  const index = scopes.findIndex((scope) => scope.check(address, familyOf(address)));
  return index < 0 ? scopes.length : index;
}

/** For a host that a proxy looks up, our own DNS is the best guess. A name that it does not know counts as public. */
export function addressOf(host: string): Promise<string> {
  return lookup(host).then(
    ({ address }) => address,
    () => '',
  );
}

/** Whether a server at `from` that sends us on to `to` would reach, through us, something it cannot reach itself. */
export function leadsInward(from: string, to: string): boolean {
  return distanceOf(to) < distanceOf(from);
}
