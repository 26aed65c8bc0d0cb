const limit = /too many|maximum|\bmax\.? | limit\b|more than|already (?:logged|connected)|only one/i;
const counted = /connect|client|user|session|login|logged|host|transfer/i;
const otherLimit = /attempt|fail|tries|incorrect|invalid|password|locked|quota|size/i;

/** Whether a server's text says that too much is open at once. Few servers have a code for that. */
export function saysTooMany(text: string): boolean {
  return limit.test(text) && counted.test(text) && !otherLimit.test(text);
}
