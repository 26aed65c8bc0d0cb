export const incidents = {
  title: 'Incident',
  open: 'Incident open since <time></time>{duration, select, none {} other {, for {duration}}}',
  endsWhen:
    '{direction, select, send {It ends when a file is delivered.} receive {It ends when the source answers.} other {It ends when sending and receiving both work.}} A save does not end it.',
  availability: {
    title: 'Availability',
    lastSuccess: 'Last success',
    strip: 'Availability over {days} days',
    day: '{date}: {downtime, select, none {no downtime} unknown {no data} other {down for {downtime}}}',
    report: 'Report',
  },
  message: {
    open: 'Message for the partner',
    description: 'Check it, and paste it into a mail or a chat.',
    descriptionWithContact: 'Check it, and send it to {contact}',
    language: 'Language',
    text: 'Message',
    copy: 'Copy message',
    copied: 'The message is copied',
    notCopied: 'The browser did not copy it. Select the text, and copy it yourself.',
    greeting: 'Hello,',
    since:
      'We have not been able to {direction, select, send {deliver files to you} receive {fetch files from you} other {exchange files with you}} since {time}.',
    cause: 'What we see: {cause}',
    detail: 'The exact error: {detail}',
    waiting:
      '{count, plural, one {# file has been waiting since {time}} other {# files are waiting, the oldest since {time}}}.',
    request: 'Could you check your side, and tell us when it works again? Thank you.',
  },
  acknowledge: {
    submit: 'Acknowledge',
    title: 'Acknowledge the incident on {id}',
    explanation: 'Everyone sees that you have it, and reminders stop. The port’s backoff does not change.',
    note: 'Note',
    noteHint: 'Optional. For example, whom you called and what they said.',
    done: 'Acknowledged',
    by: 'Acknowledged by <who></who>, <ago></ago>',
    change: 'Change the note, or take over',
    nobody: 'Not acknowledged',
  },
};

export const incidentErrors = {
  'incident-resolved': 'Incident {id} is resolved.',
  'incident-not-found': 'There is no incident {id}.',
};

export const incidentAudit = {
  'incident-acknowledged': 'Acknowledged incident {id}.',
  'incident-noted': 'Acknowledged incident {id}: {note}',
};
