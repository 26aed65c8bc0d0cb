/** Escapes all but RFC 3986's unreserved characters, as `filename*` and S3's signatures need. */
export function uriEncoded(text: string): string {
  return encodeURIComponent(text).replace(/[!'()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
}

export function formEncoded(text: string): string {
  return new URLSearchParams([['', text]]).toString().slice(1);
}
