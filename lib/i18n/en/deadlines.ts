export const deadlines = {
  states: { waiting: 'Waiting', met: 'Met', 'at-risk': 'At risk', missed: 'Missed', late: 'Late' },
  risks: {
    time: 'It is not met yet, and its time is near.',
    pause: 'The port’s pause lasts beyond the due time.',
    hold: 'The port’s hold lasts beyond the due time.',
  },
  alert: {
    due: '“{name}”: {count, plural, =0 {every file} one {at least # file} other {at least # files}} matching {mask} must be {direction, select, send {sent} other {received}} by {due}.',
    late: 'It was met at {time}.',
    advice:
      '{direction, select, send {The port’s Transactions tab shows which files have been queued, and why they wait.} other {Check the port’s last result, and ask the partner whether they have sent anything.}}',
  },
  next: 'Next deadline',
  due: '“{name}” is due <time></time>, <left></left>',
  wasDue: '“{name}” was due <time></time>, <left></left>',
  progress:
    '{files, number} of {count, plural, one {# file} other {# files}} {direction, select, send {sent} other {received}}',
  stillWaiting: 'A matching file is still waiting',
  earlyRuns:
    'For “{name}”, this paused port is tried ahead of its time: next at <time></time>, then every {interval} until the deadline is met or an hour past. A try that fails does not lengthen the pause.',
  past: {
    open: 'All due times',
    title: 'Deadlines of {id}',
    name: 'Deadline',
    due: 'Due',
    state: 'Result',
    metAt: 'Met at',
  },
  editor: {
    title: 'Deadlines',
    hint: 'Be warned before files are late. Near a deadline, a paused port is tried early.',
    add: 'Add a deadline',
    remove: 'Remove',
    numbered: 'Deadline {number}',
    name: 'Deadline name',
    direction: 'Files must be',
    directions: { receive: 'Received', send: 'Sent' },
    mask: 'Files that count',
    maskHint: 'Such as *.edi, *.xml. An empty file never counts.',
    atLeast: 'At least',
    atLeastHint:
      '{direction, select, send {And no such file may still be waiting. Enter 0 to ask only that.} other {Counted from the due time before.}}',
    repeats: 'Due',
    weekly: 'At one time, on chosen days',
    custom: 'By a cron pattern',
    time: 'By',
    noTime: 'Enter a time.',
    days: 'On',
    noDays: 'Choose at least one day.',
    cron: 'Deadline pattern',
    cronHint: 'Minute, hour, day, month and weekday. 0 12 L * * is noon on the last day of each month.',
    timeZone: 'In the time zone',
    skipDates: 'Except on',
    skipDatesHint: 'Holidays, such as 2027-12-25, 2027-12-26.',
    warn: 'Warn this long before',
    nextDue: 'Next due:',
    incomplete: 'Complete the deadline to see when it is due.',
  },
  sentence:
    '{count, plural, =0 {Every file} one {At least # file} other {At least # files}}{mask, select, any {} other { matching {pattern}}} {direction, select, send {sent} other {received}}. {when}{skipped, plural, =0 {} one {, except on # date} other {, except on # dates}}.',
  sample: { name: 'Hourly invoices', partner: 'Sample Trading' },
};

export const deadlineFields = {
  'deadline-date': 'Enter dates as year, month and day, such as 2027-12-25.',
  'deadline-name-repeated': 'Another deadline of this port has this name.',
  'deadline-cannot-send': 'This port has no send folder or URL, so it cannot have a deadline for sending.',
  'deadline-cannot-receive': 'This port has no receive folder or URL, so it cannot have a deadline for receiving.',
};

export const deadlineLogs = {
  'deadline-at-risk': 'The deadline “{name}”, due {due}, is at risk.',
  'deadline-missed': 'The deadline “{name}”, due {due}, was missed.',
  'deadline-late': 'The deadline “{name}”, due {due}, was met late.',
};
