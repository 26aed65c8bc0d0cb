export const portTypeErrors = {};
