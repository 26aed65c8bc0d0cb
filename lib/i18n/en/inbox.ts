/** What a link's holder reads never names the product, a port or a person. */
export const inboxErrors = {
  'port-not-inbox': 'Port {id} is not an inbox. Only an inbox has upload links.',
  'inbox-runs-nothing': 'Port {id} is an inbox. It takes uploads, and neither sends files nor looks for them.',
  'link-not-found': 'There is no such upload link. It may have been revoked already.',
  'link-closed': 'This link has expired, was withdrawn, or is incomplete. Ask whoever gave it to you for a new one.',
  'link-needs-name': 'The file has no name. Add “/” and the name to the link. With curl -T, the “/” alone is enough.',
  'link-busy': 'This link takes {limit, number} uploads at once. Try again when one has ended.',
  'link-rate': 'This link takes {limit, number} uploads a minute. Try again in {seconds, number} s.',
  'link-unavailable': 'Files cannot be taken right now, and this one was not. Try again later.',
  'body-too-slow': 'Less than {least} came in a minute, so the request was dropped and nothing was stored.',
};

export const inboxFields = {
  'link-expiry-far': 'Choose a time before {latest}.',
};

export const inboxAudit = {
  'link-created': 'Created the upload link {name}, valid until {end}.',
  'link-revoked': 'Revoked the upload link {name}.',
};

export const uploadLinks = {
  title: 'Upload links',
  text: 'Whoever has a link can upload files to this inbox, and can see nothing else.',
  create: 'Create link',
  none: 'No upload links yet',
  noneText: 'Give each partner a link of their own. It works in a browser and with curl.',
  name: 'Name',
  nameHint: 'Who it is for. Shown with each of their files, and never to them.',
  created: 'Created',
  expires: 'Expires',
  expired: 'Expired',
  inDays: 'In {days, plural, one {# day} other {# days}}',
  atTime: 'At a set time…',
  time: 'Expiry time',
  files: 'Files',
  lastUsed: 'Last upload',
  ready: 'The upload link is ready',
  fromScript: 'From a script:',
  copyCommand: 'Copy the command',
  localOnly:
    'This address works only on the server itself. Start Breakwater with --public-url, set to the address that partners reach.',
  unencrypted: 'This link uses plain HTTP, so it and the files travel unencrypted. Use HTTPS outside your own network.',
  revoke: 'Revoke',
  remove: 'Remove',
  revokeTitle: 'Revoke the link {name}?',
  revokeText: 'It stops working at once, and so do its uploads under way. Files that have arrived stay.',
  revoked: 'The link {name} is revoked.',
};

/** The page's own script fills these in, and knows no plurals. */
export const uploadPage = {
  title: 'Upload files',
  closed: 'This link does not work',
  drop: 'Drop files here, or',
  choose: 'Choose files',
  noScript: 'This page needs JavaScript. Without it, use the command below, with this page’s address as the URL.',
  names: 'File names',
  largest: 'Largest file',
  expires: 'This link works until',
  summary: '{count} of {total} received',
  waiting: 'Waiting',
  storing: 'Storing…',
  received: 'Received',
  notReceived: 'Not received',
  cancel: 'Cancel',
  cancelled: 'You cancelled this upload.',
  broken: 'The upload broke off. Check your connection and try again: the file will not arrive twice.',
  folder: 'This is a folder. Drop the files that are in it.',
  retry: 'Try again',
  receipt: 'Receipt',
  save: 'Save receipt',
  time: 'Received at',
  size: 'Bytes',
  number: 'Receipt number',
  fromScript: 'Upload from a script',
};
