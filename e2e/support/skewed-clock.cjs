// Preloaded with --require: the process sees a wall clock that is CLOCK_SKEW_MS ahead of the machine's.
const now = (
  (realNow) => () =>
    realNow() + Number(process.env.CLOCK_SKEW_MS)
)(Date.now);

Date.now = now;
globalThis.Date = new Proxy(Date, {
  construct: (target, args, newTarget) => Reflect.construct(target, args.length > 0 ? args : [now()], newTarget),
});
