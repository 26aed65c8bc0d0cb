export const routeErrors = {
  'file-not-unrouted': '{name} is not an unrouted file. Only one that fitted no route can be routed again.',
};

export const routeFields = {
  'template-unknown':
    "{text} is not known. Use '{name}', '{stem}', '{ext}', '{folder}', '{date:yyyyMMdd}', '{seq:4}' or '{id}'.",
  'template-path': 'A name cannot start or end with /, or have a part that is only dots.',
};

export const routeAudit = {
  'file-routed': 'Routed {name} ({id}) again.',
  'files-routed': 'Routed {count, plural, one {# file} other {# files}} again.',
};

export const routePortFields = {
  routes: { label: 'Routes' },
  nameTemplate: {
    label: 'Name template',
    hint: "Empty keeps the name. Use '{name}', '{stem}', '{ext}', '{folder}', '{date:yyyyMMdd}', '{seq:4}' and '{id}'. A / makes a subfolder.",
  },
  timeZone: { label: 'Time zone for dates' },
  order: {
    label: 'Order',
    hint: 'Strict sends one file at a time. One that fails holds up the rest until it goes or is set aside.',
    options: { any: 'Files may pass one that fails', strict: 'Strict' },
  },
  contentDays: {
    label: 'Keep contents',
    hint: 'Counts from delivery, or from receipt once a file is routed or downloaded. Records stay, and copies follow their own ports.',
  },
};

export const routes = {
  editor: {
    title: 'Routes',
    hint: 'Where received files go. The first route that fits wins, and each copy waits by itself.',
    route: 'Route {number}',
    mask: 'Name fits',
    anyName: 'Any name',
    contains: 'Contains',
    anyContents: 'Any contents',
    to: 'Send to',
    destination: 'Destination {number}',
    addDestination: 'Add a destination',
    removeDestination: 'Remove destination {number}',
    add: 'Add a route',
    up: 'Move route {number} up',
    down: 'Move route {number} down',
    remove: 'Remove route {number}',
    conditions:
      'Names are matched like the file mask. Text is looked for in the first 64 KiB, in the same letter case.',
    unreachable: 'An earlier route takes every file, so this one gets none.',
    fallback:
      'Gets the files that fit no route. If it is empty they stay here, marked as unrouted, and raise an alert.',
  },
  conditions: {
    all: 'All files',
    rest: 'Files that fit no route',
    text: 'With “{contains}”',
    both: '{mask} with “{contains}”',
  },
  preview: {
    title: 'Where files would go',
    sampleName: 'Sample name',
    sampleText: 'Sample contents',
    choose: 'Try a file',
    last: 'The last files received, under the routes above. Nothing is sent.',
    none: 'Nothing has been received yet. Type a name or try a file.',
    incomplete: 'Complete the routes to see where files would go.',
    file: 'File',
    route: 'Route',
    to: 'Goes to',
    noPort: 'Takes no files',
    stays: 'Stays here',
    expired: 'Its contents are not kept, so only its name was tried.',
  },
  outgoing: {
    title: 'Names and order',
    hint: 'A name and its number are fixed when the file is queued.',
    example: 'Example file',
    becomes: 'Would be named',
    tooLong: 'This name is too long. Such a file would end as Error.',
  },
  retention: {
    title: 'Retention',
    hint: 'For payroll and the like. For earlier files, a shorter period starts a day after you save it.',
    global: 'As the global setting',
    globalDays: 'As the global setting ({days, plural, one {# day} other {# days}})',
    shorter: 'For a shorter time',
    none: 'Not after delivery',
    days: 'Days',
    notShorter: 'The global setting is shorter, so it applies.',
  },
  unrouted: {
    badge: 'Unrouted',
    title: '{count, plural, one {# file fits} other {# files fit}} no route',
    text: 'Such files are kept here. <link>Change the routes</link>, then route them again.',
    show: 'Show them',
    only: 'Only unrouted files',
    again: 'Route again',
    done: '{routed, plural, =0 {No file was} one {# file was} other {# files were}} routed.{unrouted, plural, =0 {} one { # still fits no route.} other { # still fit no route.}}',
  },
  destinations: {
    title: '{count, plural, one {# destination is} other {# destinations are}} not sending',
    text: 'Copies wait there. Receiving goes on, and no other destination is held up.',
    map: 'See the flow map',
  },
  blocker: {
    title: 'Strict order: {count, plural, one {# file waits} other {# files wait}} for an earlier one',
    text: '{status, select, error {<link>{name}</link> is in Error. Re-queue it, or set it aside.} other {<link>{name}</link> has not gone yet.}}',
    setAside: 'Set it aside',
    behind: 'Behind <link>{name}</link>',
  },
  record: { folder: 'From the subfolder', originalName: 'Original name' },
  map: {
    title: 'Flow map',
    subtitle: 'What goes where, with each port’s status and backlog. Trouble comes first.',
    search: 'Search by port ID',
    troubleOnly: 'Only trouble',
    summary: '{ports, plural, one {# port} other {# ports}}, {links, plural, one {# link} other {# links}}',
    sources: 'Sources',
    destinations: 'Destinations',
    unsent: '{count, number} Unsent',
    error: '{count, number} in Error',
    unrouted: '{count, number} unrouted',
    received: '{count, number} received',
    fromPorts: 'From {count, plural, one {# port} other {# ports}}',
    more: '{count, number} more',
    moreInTrouble: '{count, number} more, {trouble, number} in trouble',
    moreFlows: 'Show more flows ({count, number} left)',
    cut: 'There are more links than can be drawn at once. Search to see the others.',
    emptyTitle: 'No port passes files on yet',
    emptyText: 'Add a route on a port’s Automation tab, and it is drawn here.',
    noMatch: 'No flow fits the filters',
  },
};
