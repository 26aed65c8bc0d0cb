export const logNames = ['application', 'transactions', 'audit'] as const;
