export const automation = {};
