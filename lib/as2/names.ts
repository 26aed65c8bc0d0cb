/** An AS2 name as it goes into a header. */
export function quotedName(name: string): string {
  return /[ "\\]/.test(name) ? `"${name.replace(/["\\]/g, '\\$&')}"` : name;
}

export function unquotedName(header: string): string {
  return /^".*"$/.test(header) ? header.slice(1, -1).replace(/\\(["\\])/g, '$1') : header;
}

/** A Message-ID as it is compared, since some products drop or add the angle brackets. */
export function bareMessageId(id: string): string {
  return id.trim().replace(/^<+|>+$/g, '');
}
