import type { Optional } from './cases';

/** Cases in which the server misbehaves on demand. */
const serverFaults = ['failAfterData', 'keepOnlyPart', 'hangAfterData', 'takeOnArrival', 'allowAtOnce'] as const;
const lies = [
  'reads',
  'misstateSizes',
  'misstateDates',
  'omitFacts',
  'removeOnOpen',
  'shortenReads',
  'refuse',
  'cutListings',
] as const;

/**
 * The cases that each enrolment skips, named by the member of `Partner` that they need. The first pattern that fits the
 * enrolment's name counts. A case that lacks anything else fails.
 */
const skipped: [RegExp, Optional[]][] = [
  // A local folder has no link, no login, and no server that could lie.
  [/^Folder/, ['link', 'wrongLogin', ...serverFaults, ...lies]],
  // The protocol has no way to say that a listing was cut.
  [/^SFTP$/, ['cutListings']],
  [/FTP.*a server/, []],
  [/^S3/, ['receiveDirectory']],
  // A URL has no names, so it also skips naming, listing and removing, by `hasFolders: false`.
  [/^HTTP/, ['keepOnlyPart', 'takeOnArrival']],
  // Partners bring their messages, so there is no source to offer a file at.
  [/^AS2/, ['offer', 'keepOnlyPart', 'takeOnArrival']],
  // Real servers cannot be told to misbehave. Their limits have tests of their own in e2e/interop.
  [/./, ['link', 'receiveDirectory', 'atSource', 'withdraw', 'removeFolders', ...serverFaults, ...lies]],
];

export function lackedBy(enrolmentName: string): Optional[] {
  return skipped.find(([pattern]) => pattern.test(enrolmentName))?.[1] ?? [];
}
