/** A value named `…Bytes` or `…At` can also be used without that ending, as a size or a time in words. */
export const errors = {
  'sign-in-needed': 'Sign in, or send a valid API token.',
  'role-needed': 'This needs the {role, select, admin {admin} other {operator or admin}} role.',
  'invalid-input': 'Check what you entered. {problems}',
  'field-problem': '{path}: {problem}',
  'more-problems': '({count, number} more)',
  internal: 'Something went wrong in Breakwater. The server’s log has the details.',
  'database-unavailable': 'The database is locked or cannot be reached. Nothing was changed. Try again in a moment.',
  'disk-full':
    'Breakwater’s disk is nearly full, so it takes no new files. Sending goes on. Free some space, then try again.',
  'port-not-found': 'There is no port {id}.',
  'port-exists': 'There is already a port {id}.',
  'port-changed': 'Someone else saved {id} while you were editing it. Look at their changes, then save again.',
  'port-cannot-send': 'Port {id} has no send folder or URL, so it takes and sends no files. Add one in its settings.',
  'port-cannot-receive': 'Port {id} has no receive folder or URL. Add one in its settings.',
  'port-holds-files':
    'Port {id} holds {count, plural, one {# file that is} other {# files that are}} Unsent or in Error{uncollected, plural, =0 {} one {, and # received file that was neither forwarded nor downloaded} other {, and # received files that were neither forwarded nor downloaded}}. Deal with them first, or delete the port with its files (discardFiles=true).',
  'port-holds-received':
    'Port {id} holds {uncollected, plural, one {# received file that was} other {# received files that were}} neither forwarded nor downloaded. Download them first, or delete the port with its files (discardFiles=true).',
  'port-forwarded-to': 'Files are forwarded to {id} from {ports}. Change that first.',
  'source-not-listable': 'Port {id} receives from a URL, which has no list of files to count.',
  'nothing-to-test': 'There is nothing to test yet. Enter a folder or a URL first.',
  'port-without-tls': 'A port of this type uses no certificates.',
  'port-not-sftp': 'Only an SFTP port has SSH keys.',
  'folder-needs-admin': 'Only an admin can point a port at a local folder.',
  'import-encoding': 'This file is not UTF-8 text. Save it again as UTF-8, not as UTF-16 or “Unicode”.',
  'import-json':
    'This file is not valid JSON{line, select, unknown {} other { near line {line}}}. Check its commas, quotes and brackets, and remove any comments.',
  'import-form': 'This is not a file of ports. It must have a “ports” list, as an export does.',
  'import-too-many': 'A file can hold at most {limit, number} ports. Split it.',
  'import-too-many-values': 'A file can hold at most {limit, number} values. Split it.',
  'import-mostly-invalid': 'More than {limit, number} ports in this file are invalid. For example: {problems}',
  'import-outdated':
    'A port in this file was saved after the preview, so nothing was imported. Look at a new preview first.',
  'port-missing-settings':
    'Port {id} does not run until the settings that its import left blank are filled in: {fields}.',
  'channel-changed': 'Someone else saved {name} while you were editing it. Look at their changes, then save again.',
  'file-not-found': 'There is no file {id}.',
  'file-too-large': 'This file is larger than the limit of {limit}. An admin can raise it in Settings.',
  'inbox-file-too-large': 'This file is larger than the limit of {limit}.',
  'inbox-name-refused': 'Only files with a name like {fileMask} are taken here.',
  'file-needs-requeue': 'File {id} is in Error. Re-queue it first.',
  'file-not-in-error': 'Only a file in Error can be re-queued.',
  'file-not-unsent': '{name} is not Unsent, so it cannot be set aside.',
  'file-superseded':
    'A later file named {name} has been delivered, or may have been. To send this older one after it, re-queue it with force.',
  'file-not-delivered': 'Only a file that was delivered can be resent.',
  'file-in-flight': '{name} is being sent right now. Wait until that try has ended.',
  'content-not-kept': 'The contents of {name} are not kept: they have expired, or never arrived.',
  'content-damaged': 'The stored contents of {name} no longer match its SHA-256. Restore them from a backup.',
  'content-missing': 'The contents of {name} are missing from the data directory. Restore them from a backup.',
  'upload-broken': 'The upload broke off before its end, and nothing was queued. Send the file again.',
  'run-not-found': 'There is no such run.',
  'selection-changed':
    'These files have changed since they were counted, so none was deleted. Look at the counts again.',
  'samples-hold-files':
    '{count, plural, one {# file on {ports} is} other {# files on {ports} are}} not from the samples, and may exist nowhere else.',
  'no-samples': 'There are no sample ports. Add them first.',
  'channel-not-found': 'There is no alert channel {id}.',
  'channels-many': 'There can be at most {limit, number} alert channels. Delete one first.',
};
