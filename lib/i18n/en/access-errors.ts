import { access } from './access';
import { changeAudit } from './change-audit';

const ssoErrors = Object.fromEntries(
  Object.entries(access.sso.failures).map(([reason, text]) => [`sso-${reason}`, text]),
);
const times = '{count, plural, one {} other {, # times, the last at {last}}}';

export const accessErrors = {
  'login-failed': 'The email address or the password is wrong.',
  'too-many-logins': 'Too many wrong passwords. Try again in {seconds, plural, one {# second} other {# seconds}}.',
  'session-ended': 'You are logged out. Log in again.',
  'setup-code-wrong': 'This set-up link is not valid. Use the link that Breakwater prints when it starts.',
  'setup-done': 'The first admin already exists. Log in instead.',
  'password-wrong': 'The current password is wrong.',
  'not-a-user': 'Only a logged-in user has a password to change.',
  'user-exists': 'There is already a user {email}.',
  'user-not-found': 'There is no user {user}.',
  'last-admin': '{email} is the only admin. Make another user an admin first.',
  'uploads-only': 'An uploader can only upload files.',
  'needs-all-ports': 'This concerns every port, and your access is limited to some of them.',
  'key-outside-scope': 'This key belongs to ports outside your access too. Ask someone who has them all.',
  'routes-outside-scope':
    'This port routes files to a port outside your access, so you can neither copy it nor change its routes.',
  ...ssoErrors,
  'passwords-off': 'Passwords are switched off. Log in with single sign-on.',
  'sso-no-password-admin': 'No admin has a password. Set one first, or nobody could get in.',
  'token-not-found': 'There is no such token.',
  'token-expiry-past': 'A token cannot expire in the past.',
  'token-missing': 'Send an API token in the header “Authorization: Bearer TOKEN”.',
  'token-refused': 'This API token is unknown, has expired or was revoked.',
  'other-origin': 'This request came from another site, and was refused.',
  'route-not-found': 'There is no such route. /api/v1/openapi.json lists them all.',
  'method-not-allowed': 'This route does not take {method}. It takes {allowed}.',
  'id-differs': '“{field}” in the request differs from the ID in the path. An ID cannot be changed.',
  'url-encoding': 'The URL is malformed. Percent-encode its spaces and other characters, as UTF-8.',
  'header-malformed': 'A header is not valid, or is folded over several lines.',
  'headers-too-large': 'The URL and the headers together are larger than the limit of 16 KiB.',
  'body-too-large': 'The request’s body is larger than the limit of {limit}.',
  'body-not-utf8': 'This is not UTF-8 text. Save or send it again as UTF-8, not as UTF-16 or “Unicode”.',
  'body-not-json':
    'This is not valid JSON{position, select, unknown {} other { at character {position}}}. Check its quotes, commas and brackets.',
  'body-not-object': 'Send a JSON object with named fields.',
  'body-stalled': 'No data came for {seconds} seconds, so the request was dropped and nothing was stored.',
  'stopped-during-run': 'Breakwater stopped before this run had ended. No file is lost. Check the port’s files.',
  'engine-stalled': 'The automation service has stalled. See the server’s log.',
  'console-unavailable': 'The console could not be loaded. See the server’s log. The API and automation still run.',
};

export const accessFields = {
  'email-taken': 'Another user has this email address.',
  'password-wrong': 'This is not your current password.',
  'scope-needed': 'An uploader needs at least one port or partner.',
  'scope-empty': 'Name at least one port or partner. For every port, give null for both.',
  'scope-on-admin': 'An admin has every port. Choose another role, or lift the limit.',
  'scope-port-unknown': 'There is no port {id}.',
  'id-outside-scope': 'Your access is limited to named ports, and this is not one of them.',
  'partner-outside-scope':
    '{count, plural, =0 {Your access does not let you change a port’s partner.} other {Choose a partner that you have access to: {partners}.}}',
  'routes-outside-scope': 'This leads to a port outside your access, so you cannot change it.',
  'place-outside-scope':
    'A port outside your access uses the same account or folder. Ask someone who has every port to set this.',
  'sso-url': 'Enter a web address, such as https://login.example.com.',
  'sso-needs-https': 'The provider must use HTTPS, unless it runs on this computer.',
  'sso-discovery': 'No OpenID Connect provider of this name answered here ({detail}).',
  'sso-value-repeated': 'An earlier rule has this value, so this one would never apply.',
  'sso-no-admin':
    'Passwords stay on until a rule gives the admin role, and an admin has logged in through this provider.',
  'expiry-past': 'Choose a time in the future.',
};

export const accessAudit = {
  ...changeAudit,
  'user-added':
    'Added {email} as {role, select, admin {an admin} operator {an operator} uploader {an uploader} other {a viewer}}.',
  'user-role-set':
    'Made {email} {role, select, admin {an admin} operator {an operator} uploader {an uploader} other {a viewer}}.',
  'logged-in': 'Logged in from {address}.',
  'logged-in-by-sso': 'Logged in by single sign-on from {address}.',
  'login-failed':
    '{count, plural, one {Failed login as {email}, from {address}} other {# failed logins as {email}, the last at {last} from {address}}}.',
  'login-failed-unknown':
    '{count, plural, one {Failed login as an unknown user, from {address}} other {# failed logins as unknown users, the last at {last} from {address}}}.',
  'sso-refused-denied': `Failed login by single sign-on${times}: the provider refused it ({detail}).`,
  'sso-refused-provider': `Failed login by single sign-on${times}: the exchange with the provider failed ({detail}).`,
  'sso-refused-no-role': `Failed login by single sign-on as {email}${times}: no rule fits the claim’s values ({detail}).`,
  'sso-refused-no-email': `Failed login by single sign-on${times}: there is no confirmed email address for the subject {detail}.`,
  'sso-refused-email-taken': `Failed login by single sign-on as {email}${times}: another account has this address. Remove it to let them in.`,
  'sso-refused-last-admin': `Failed login by single sign-on as {email}${times}: it would have taken the role of the only admin.`,
  'sso-saved': 'Saved single sign-on, and changed {fields}.',
  'sso-removed': 'Removed single sign-on.',
  'user-removed': 'Removed {email}.',
  'password-reset': 'Reset the password of {email}.',
  'password-changed': 'Changed their own password.',
  'token-created': 'Created the {role} token “{name}”.',
  'token-kept': 'Kept the token “{name}” of a removed user.',
  'token-revoked': 'Revoked the token “{name}”.',
};
