/** @type {import('next').NextConfig} */
export default {
  agentRules: false,
  poweredByHeader: false,
  devIndicators: false,
  // In development Next would print each action's arguments, passwords among them.
  logging: { serverFunctions: false },
  // The optimiser would write a cache into the package, and Breakwater writes only to its data directory.
  images: { unoptimized: true },
  // `npm run typecheck` does this, so that a first start need not wait for it.
  typescript: { ignoreBuildErrors: true },
  turbopack: { root: import.meta.dirname },
  outputFileTracingRoot: import.meta.dirname,
  experimental: {
    preloadEntriesOnStart: false,
    // Room for the largest file of ports that can be imported, once it is escaped.
    serverActions: { bodySizeLimit: '48mb' },
  },
};
