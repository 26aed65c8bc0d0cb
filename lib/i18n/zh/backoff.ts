export const backoff = {};
