export const restore = {
  title: 'This is a restored copy, and no file is moving',
  text: 'Nothing is sent or received until an admin releases it.{count, plural, =0 {} one { # Unsent file may have been delivered since the copy was made.} other { # Unsent files may have been delivered since the copy was made.}}',
  open: 'Release…',
  confirmTitle: 'Release this copy?',
  confirmText: 'Every port starts to send and receive again. Check these first:',
  checks: {
    original: 'The Breakwater that this was copied from has stopped.',
    unsent:
      'You have deleted the Unsent files that partners already have. The rest go, and are marked as possible duplicates.',
    sources:
      'Ports that keep files at their source will receive again what came after the copy was made. Put such a port on hold if that would do harm.',
  },
  confirm: 'Release',
  released: 'Released. Files move again.',
};

export const restoreErrors = {
  'restore-not-released': 'This is a restored copy. Nothing is sent or received until an admin releases it.',
};
