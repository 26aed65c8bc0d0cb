import { keyCauses } from './key-causes';

export const causes = {
  ...keyCauses,
  partner: 'the partner',
  dns: {
    message: 'The name {host} could not be found.',
    advice: 'Check its spelling in the settings. If it is right, check this server’s DNS.',
  },
  'connection-refused': {
    message: 'The connection to {host} was refused.',
    advice: 'Ask the partner whether their server is running, and check the host and the TCP port.',
  },
  unreachable: {
    message: 'There is no network route to {host}.',
    advice: 'Check this server’s network, firewall and VPN, and the partner’s address.',
  },
  'connection-lost': {
    message: 'The connection to {host} was lost.',
    advice: 'This often passes by itself. If it goes on, ask the partner whether a firewall or a limit is closing it.',
  },
  timeout: {
    message: 'No answer came from {host} in time.',
    advice:
      'Ask the partner whether their server is up and lets this server’s address in. If it is only slow, raise the time-out.',
  },
  'timeout-local': {
    message: 'The folder{path, select, none {} other { {path}}} did not answer in time.',
    advice: 'Check the disk or the network share that it is on.',
  },
  'tls-expired': {
    message: 'The certificate of {host} {date, select, none {has expired} other {expired on {date}}}.',
    advice: 'Ask the partner to renew it.',
  },
  'tls-not-yet-valid': {
    message: 'The certificate of {host} is not valid yet.',
    advice: 'Check this server’s clock. If it is right, tell the partner.',
  },
  'tls-untrusted': {
    message: 'The certificate of {host} is not signed by an authority that Breakwater trusts.',
    advice:
      'If it is self-signed, have the partner confirm its fingerprint, then trust it. If they have a private CA, add that to the settings. Otherwise ask them to serve the whole chain.',
  },
  'tls-wrong-name': {
    message: 'The certificate of {host} is for another name.',
    advice:
      'Use the name that is in the certificate. Or have the partner confirm its fingerprint, then trust this very certificate.',
  },
  'tls-client-certificate': {
    message: 'Our client certificate was missing, or was not accepted by {host}.',
    advice: 'Check the client certificate and key in the settings, and that the partner trusts them.',
  },
  'tls-handshake': {
    message: 'No secure connection could be agreed with {host}.',
    advice:
      'Check that this TCP port uses TLS in the way that the settings say, and that the partner offers TLS 1.2 or later.',
  },
  'host-key-unknown': {
    message: 'The host key of {host} is not trusted yet.',
    advice: 'Compare its fingerprint with the one that the partner gave you, then trust it.',
  },
  'host-key-changed': {
    message: 'The host key of {host} has changed. No password or file was sent.',
    advice:
      'Ask the partner to confirm the new fingerprint before you trust it: someone else could be posing as their server.',
  },
  login: {
    message: 'The login was refused by {host}.',
    advice: 'Check the credentials in the settings, and ask the partner whether the account is locked or has expired.',
  },
  protocol: {
    message: 'The answer from {host} was not what this protocol expects.',
    advice: 'Check that the TCP port and the port type match the partner’s service.',
  },
  'legacy-algorithms': {
    message: 'The server at {host} seems to offer only old SSH algorithms, such as SHA-1 key exchange or CBC ciphers.',
    advice:
      'Ask the partner to update their server. Until then, turn on “Allow legacy algorithms” in the port’s settings.',
  },
  'no-common-algorithm': {
    message: 'No SSH algorithm could be agreed with {host}.',
    advice: 'Send the partner the text of this error, and ask them to enable a current algorithm of that kind.',
  },
  'too-many-logins': {
    message: 'The server at {host} allows no more connections at the moment.',
    advice: 'Check whether another program uses this account. If it goes on, ask the partner to raise their limit.',
  },
  'passive-mode': {
    message: 'The server at {host} refuses passive mode. It may allow only active FTP.',
    advice: 'Breakwater uses passive mode only. Ask the partner to allow it, or to offer SFTP.',
  },
  'data-connection': {
    message: 'The login at {host} worked, but no data connection could be opened.',
    advice: 'Ask the partner for their range of passive-mode ports, and have it opened in their firewall and in yours.',
  },
  'listing-format': {
    message: 'The server at {host} lists its files in a format that Breakwater cannot read.',
    advice: 'Ask the partner to switch on MLSD or Unix-style listings.',
  },
  'temporary-name': {
    message: 'The server at {host} refused the temporary name, which starts with a dot and ends in .part.',
    advice: 'Turn off “Upload under a temporary name” in the port’s settings, or ask the partner to allow such names.',
  },
  'path-missing': {
    message: 'The folder{path, select, none {} other { {path}}} does not exist.',
    advice:
      'Check the path in the settings. If it is right, have the folder created or its share mounted: Breakwater does not create it.',
  },
  'not-mounted': {
    message: 'The share that holds the folder{path, select, none {} other { {path}}} is not mounted.',
    advice: 'Mount it again. If the folder is now meant to be on the local disk, save the port.',
  },
  'path-forbidden': {
    message: 'The folder{path, select, none {} other { {path}}} leads into Breakwater’s own data directory.',
    advice: 'Ask an admin to choose another folder.',
  },
  permission: {
    message: 'Access{path, select, none {} other { to {path}}} was denied.',
    advice:
      'Have the account given the right to read and write there. If only renames or names that start with a dot are forbidden, turn off temporary names.',
  },
  'name-taken': {
    message: 'A file of this name is already at the target{path, select, none {} other {: {path}}}.',
    advice: 'Wait for the partner to collect it, or set “If the name is taken” to overwrite or rename.',
  },
  'name-invalid': {
    message: 'The target does not accept this file’s name.',
    advice: 'Queue the file again under a shorter or plainer name.',
  },
  'http-redirect': {
    message: 'The URL at {host} redirects elsewhere (HTTP {status}).',
    advice: 'Only downloads follow redirects. Put the new address in the settings, if you trust it.',
  },
  'http-unsafe-redirect': {
    message: 'The download from {host} redirects to an address that is not safe to follow.',
    advice:
      'A redirect may not leave HTTPS, or lead over plain HTTP into this server’s own network. Ask the partner to correct it, or put the new address in the settings if you trust it.',
  },
  'http-redirect-loop': {
    message: 'The download from {host} redirects again and again.',
    advice:
      'This often means a login that needs a browser’s cookies. Check the credentials, and ask the partner for a URL meant for programs.',
  },
  'http-sign-in-page': {
    message: 'A sign-in page came from {host} instead of an answer.',
    advice:
      'Check the credentials in the settings, and ask the partner for a URL meant for programs. A proxy on the way may also be asking for a login.',
  },
  'http-too-slow': {
    message: 'The answer from {host} came so slowly that it was given up.',
    advice:
      'Ask the partner to check their server and any proxy. If the file is written as it is sent, raise the time-out.',
  },
  'http-encoding': {
    message: 'The answer from {host} is compressed, and could not be unpacked.',
    advice: 'Ask the partner to check the file and its Content-Encoding. Breakwater unpacks gzip, deflate and Brotli.',
  },
  'http-no-bucket': {
    message: 'The bucket{path, select, none {} other { {path}}} does not exist at {host}.',
    advice:
      'Check the bucket’s name and the endpoint in the settings. If both are right, try another “Bucket addressing”.',
  },
  'http-bucket-denied': {
    message: 'Listing{path, select, none {} other { {path}}} was denied by {host}.',
    advice:
      'Check the keys, and the bucket’s name: a mistyped one may be someone else’s. If both are right, have the keys allowed to list this prefix.',
  },
  'http-wrong-region': {
    message: 'The bucket{path, select, none {} other { {path}}} is not in the region that the settings name.',
    advice: 'Set the bucket’s own region, and its endpoint if you gave one. The server’s text often names them.',
  },
  'http-forbidden': {
    message: 'The request was forbidden by {host} (HTTP {status}).',
    advice: 'Ask the partner whether this account, and this server’s address, may use the URL.',
  },
  'http-not-found': {
    message: 'The URL does not exist at {host}, or does not take this method (HTTP {status}).',
    advice: 'Check the URL and the method in the settings.',
  },
  'http-too-large': {
    message: 'The file is too large for {host} (HTTP {status}).',
    advice: 'Ask the partner to raise their limit, or send smaller files.',
  },
  'http-busy': {
    message: 'Too many requests reached {host}, and it asked us to slow down (HTTP {status}).',
    advice: 'Breakwater waits and tries again. If it goes on, send fewer files at once.',
  },
  'http-refused': {
    message: 'The request was refused by {host} (HTTP {status}).',
    advice: 'Read the partner’s reply, and check the file’s contents and the port’s headers.',
  },
  'http-fault': {
    message: 'The server at {host} has a fault (HTTP {status}).',
    advice: 'If it goes on, tell the partner and quote their reply.',
  },
  'partner-full': {
    message: 'The target has no space left.',
    advice: 'Have space freed there, or the quota raised.',
  },
  incomplete: {
    message: 'Only part of the file was transferred, so it does not count.',
    advice: 'If it goes on, ask the partner to check their disk, quota and proxy.',
  },
  rejected: {
    message: 'The transfer was refused by {host}.',
    advice: 'Read the server’s own text, and ask the partner if it does not say why.',
  },
  'source-changed': {
    message: 'The file changed or went away while it was being read.',
    advice: 'It is taken once it has settled. If this happens often, raise the settle time.',
  },
  'too-large': {
    message: 'The file is larger than the size limit.',
    advice: 'An admin can raise the limit in Settings. Then re-queue the file.',
  },
  overtaken: {
    message: 'A newer file of the same name was delivered first, or may have been.',
    advice: 'Re-queue this one only if the older version should follow the newer.',
  },
  behind: {
    message:
      'An earlier file must go first: one of the same name, the file that this one marks, or any under strict order.',
    advice: 'Send or delete that one first, so that the files arrive in order.',
  },
  'set-aside': {
    message: 'An operator set this file aside.',
    advice: 'Re-queue it to send it, or delete it.',
  },
  unchecked: {
    message: 'The server would not say whether the file is still the version that was received.',
    advice: 'Have the account given the right to rename files there, or to look at them.',
  },
  'content-damaged': {
    message: 'The file’s stored contents no longer match their SHA-256.',
    advice: 'Queue the file again, or restore it from a backup. Have the data directory’s disk checked.',
  },
  shortage: {
    message: 'Breakwater has run out of open files or memory.',
    advice: 'Transfers slow down and go on by themselves. If it lasts, raise the process’s limit on open files.',
  },
  'content-missing': {
    message: 'The file’s contents are missing from the data directory.',
    advice: 'Restore them from a backup, or queue the file again.',
  },
  loop: {
    message: 'This file seems to be in a loop: each time it was delivered, it came back to the port that forwards it.',
    advice:
      'Check whether this port’s target is that port’s source, by a link or another host name. If it is not, re-queue the file.',
  },
  'own-file': {
    message:
      'The port sent {path, select, none {a file} other {{path}}} to the folder that it also receives from, and would take it back.',
    advice: 'Use two folders, or a file mask that leaves out what the port sends. Nothing was received or deleted.',
  },
  'disk-full': {
    message: 'Breakwater’s own disk has too little free space to take the file in.',
    advice: 'Free some space on the data directory’s disk. Receiving then goes on by itself.',
  },
  internal: {
    message: 'Something went wrong in Breakwater itself.',
    advice: 'The application log and the server’s log have the details.',
  },
};
