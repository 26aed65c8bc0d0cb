// Preloaded with --require. A page that is asked for with an X-Fault header fails a while later,
// one with X-Exit ends its thread, and SIGUSR2 fails outside any page.
let seam;
Object.defineProperty(globalThis, 'breakwater', {
  get: () => seam,
  set({ callerOf, ...rest }) {
    seam = {
      ...rest,
      callerOf(headers) {
        if (headers.get('x-fault')) {
          setTimeout(() => {
            void Promise.reject(new Error('A rejection in a page'));
            throw new Error('An exception in a page');
          }, 1500);
        }
        if (headers.get('x-exit')) process.exit(1);
        return callerOf(headers);
      },
    };
  },
});

process.on('SIGUSR2', () => {
  throw new Error('An exception outside the pages');
});
