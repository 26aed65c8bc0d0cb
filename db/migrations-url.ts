// This file and the built bundle both lie one folder below the package's root.
export const migrationsUrl = new URL('../db/migrations/', import.meta.url);
