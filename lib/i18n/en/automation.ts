export const automation = {
  names: { send: 'Send', scheduledSend: 'Scheduled Send', receive: 'Receive', download: 'Download' },
  results: { success: 'Success', partial: 'Partial', failed: 'Failed' },
  card: {
    title: 'Automation Status',
    status: 'Status',
    lastResult: 'Last Result',
    lastRun: 'Last run',
    nextRun: 'Next run',
    manualRun: 'Manual run at <time></time>: {result}',
    waitsForLogin:
      '{direction, select, send {Sending waits until the login to receive works} other {Receiving waits until the login to send works}}',
    notYet: 'Has not run yet',
    notScheduled: 'Not scheduled',
  },
  send: {
    hint: 'When queued files go to the partner.',
    modes: {
      immediate: 'Each file goes as soon as it is queued.',
      scheduled: 'Files wait, and go together on a schedule.',
      off: 'Files wait until someone sends them.',
    },
    noTarget: 'This port has nowhere to send to yet. <link>Add that in Settings</link>.',
  },
  receive: {
    hint: 'When to look for new files, and where they go next.',
    enable: 'Look for new files automatically',
    noSource: 'This port has nowhere to receive from yet. <link>Add that in Settings</link>.',
    skipHint: 'To start with new files only, skip the ones that are at the source now.',
    skip: 'Skip existing files…',
    skipTitle: 'Skip the files that are already there?',
    skipText: 'They stay at the source, and are never fetched unless they change. Later files are received as usual.',
    skipSubmit: 'Skip them',
  },
  schedule: {
    interval: 'At an interval',
    cron: 'At set times',
    every: 'Every',
    expression: 'Cron expression',
    expressionHint: 'Minute, hour, day of month, month, day of week.',
    timeZone: 'Time zone',
    everyInWords: 'Every {duration}',
    cronInWords: '{words} ({timeZone})',
    nextRuns: 'Next runs, in your time zone:',
    incomplete: 'The next runs appear here once the schedule is valid.',
  },
  transfers: { title: 'Retries and limits', hint: 'How hard to try, and how many files at once.' },
  backoff: {
    title: 'Backoff',
    hint: 'Leave a field empty to follow the global policy.',
    followGlobal: 'Follow the global policy ({value})',
  },
  alerts: { title: 'Alert limits', hint: 'Send an alert when one is passed. Leave empty for no limit.' },
  runs: {
    started:
      '{kind, select, send {Sending from {id}…} receive {Receiving on {id}…} other {Listing the source of {id}…}}',
    send: '{count, plural, =0 {There was nothing to send.} one {# file sent.} other {# files sent.}}',
    receive: '{count, plural, =0 {There were no new files.} one {# file received.} other {# files received.}}',
    skip: '{count, plural, =0 {There were no files to skip.} one {# file skipped.} other {# files skipped.}}',
    failed:
      '{kind, select, send {The send failed.} receive {The receive failed.} other {The source could not be listed.}}',
    partial: '{succeeded, plural, one {# file} other {# files}} moved, {failed, number} failed.',
  },
};
