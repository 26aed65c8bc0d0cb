export const portFields = {};
