export const leftOut = {
  title:
    '{count, plural, one {# entry at the source was} other {# entries at the source were}} left out of the last run',
  show: 'Which, and why',
  more: 'And {count, number} more.',
  reasons: {
    'listing-cut': 'The server cut its listing short, so further files cannot be seen until some are removed.',
    'listing-unreadable': 'This line of the server’s listing is in no format that Breakwater knows.',
    'name-encoding': 'Its name is not valid in the port’s encoding. Set the name encoding to the partner’s.',
    'name-unsafe': 'Its name holds a path or a control character, or is too long.',
    'still-changing': 'It keeps changing, and is taken only once it has settled.',
    claimed: 'Another port has begun to receive it. If that port is gone, give the file its own name back.',
    'no-trigger': 'It waits for its trigger file.',
    'lone-trigger': 'It is a trigger file, and its file is not there.',
    'folder-unreadable': 'This folder could not be listed.',
    unsettled: 'It is new, and is taken once it has stayed unchanged for the settle time.',
    unfinished: 'Its name says that it is still being written.',
    'not-a-file': 'It is a link or something else that is not a plain file.',
    subfolder: 'It is a folder, which the port does not enter.',
    skipped: 'An operator chose to skip it.',
  },
  unchecked: {
    label: 'Not checked',
    name: 'The server would not say whether a file of this name was already there.',
    encoding:
      'The server does not say that it reads names as UTF-8, so it may show this one garbled. If so, set the port’s name encoding.',
    size: 'The server would not say how much of the file it had stored.',
  },
};
