export const leftOut = {
  title:
    '{count, plural, one {# entry at the source was} other {# entries at the source were}} left out of the last run',
  show: 'Which, and why',
  more: 'And {count, number} more.',
  unchecked: {
    label: 'Not checked',
    name: 'The server would not say whether a file of this name was already there.',
    size: 'The server would not say how much of the file it had stored.',
  },
};
