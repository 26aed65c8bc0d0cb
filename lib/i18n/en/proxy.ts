export const proxyCauses = {
  proxy: {
    message: 'The proxy {proxy} cannot be reached.',
    advice:
      'The partner was not contacted. Check that the proxy is running, and its address in the global settings or the port’s own.',
  },
  'proxy-login': {
    message: 'The proxy {proxy} refused our login.',
    advice:
      'The partner was not contacted. Check the user and password in the proxy’s address, in the global settings or the port’s own.',
  },
  'proxy-protocol': {
    message: 'The proxy {proxy} did not answer as a proxy of that kind does.',
    advice:
      'Check its TCP port, whether its address should start with http:// or socks5://, and that it lets this server in.',
  },
  'proxy-forbidden': {
    message: 'The proxy {proxy} does not allow the connection to {host}.',
    advice:
      'Ask its administrator to allow this host and TCP port. Many proxies allow only 443, and FTP needs its passive ports too.',
  },
  'proxy-no-route': {
    message: '{host} could not be reached through the proxy {proxy}.',
    advice:
      'The proxy itself answers. Check the host and the TCP port, and ask the partner whether their server is up and lets the proxy’s address in.',
  },
  'proxy-timeout': {
    message: 'No answer came from {host} through the proxy {proxy} in time.',
    advice:
      'Ask the partner whether their server is up and lets the proxy’s address in. If other partners are silent too, check the proxy.',
  },
};

export const proxyFields = {
  proxy: 'Enter an address such as http://proxy.example.com:3128 or socks5://user:password@proxy.example.com:1080.',
  'proxy-bypass': 'Enter host names, domains or single IP addresses, with commas between them.',
  'proxy-password-again':
    'Type the password in place of the stars. The saved one is kept only for the same proxy and user.',
};

export const proxyPortFields = {
  proxy: {
    label: 'Proxy',
    hint: 'An http:// or socks5:// address. Leave empty for the global proxy, or enter none to connect directly.',
  },
};

export const network = {
  title: 'Outbound proxy',
  text: 'Ports and alerts connect through it. A port can name its own, or none.',
  proxy: 'Proxy address',
  proxyHint: 'HTTP or SOCKS5. Leave empty to connect directly. A password is kept secret once saved.',
  proxyBypass: 'Hosts reached directly',
  proxyBypassHint: 'Such as your own mail server. A domain covers its subdomains.',
  effect:
    'On saving, the ports that use it connect anew. Those that are paused because they could not connect leave backoff and try at once; holds stay.',
};
