export const style = `
:root { color-scheme: light; --canvas: #f7f8fa; --surface: #fff; --line: #c5cbd4; --ink: #151a23; --muted: #596273;
  --accent: #1b5fc1; --soft: #eaf2fd; --success: #14703f; --danger: #b9252b; }
@media (prefers-color-scheme: dark) {
  :root { color-scheme: dark; --canvas: #0c0f14; --surface: #14181f; --line: #404a59; --ink: #e8ebf0; --muted: #9ba5b4;
    --accent: #7ab0ff; --soft: #15263f; --success: #5fd08f; --danger: #ff8f8f; }
}
* { box-sizing: border-box; margin: 0; }
body { background: var(--canvas); color: var(--ink); overflow-wrap: anywhere;
  font: 15px/1.5 system-ui, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif; }
main { max-width: 46rem; margin: auto; padding: 3rem 1rem; display: flex; flex-direction: column; gap: 1rem; }
header { display: flex; align-items: baseline; justify-content: space-between; gap: 1rem; }
h1 { font-size: 1.5rem; }
a { color: var(--accent); white-space: nowrap; }
dt, summary { color: var(--muted); }
button, summary, .choose { cursor: pointer; }
button { flex: none; font: inherit; font-size: .875rem; color: inherit; background: var(--surface);
  border: 1px solid var(--line); border-radius: 6px; padding: .25rem .75rem; }
:focus-visible, .choose:focus-within { outline: 2px solid var(--accent); outline-offset: 2px; }
#drop { display: grid; justify-items: center; gap: 1rem; padding: 3rem 1rem; text-align: center;
  background: var(--surface); border: 2px dashed var(--line); border-radius: 12px; }
#drop.dragging { border-color: var(--accent); background: var(--soft); }
.choose { position: relative; padding: .5rem 1.25rem; border-radius: 6px; font-weight: 600;
  background: var(--accent); color: var(--surface); }
.choose input { position: absolute; inset: 0; width: 100%; opacity: 0; pointer-events: none; }
.limits { display: flex; flex-wrap: wrap; gap: .5rem 2.5rem; font-size: .875rem; }
#summary { font-weight: 600; }
ol { list-style: none; padding: 0; display: grid; gap: .5rem; }
li { display: grid; gap: .375rem; padding: .75rem 1rem; background: var(--surface);
  border: 1px solid var(--line); border-radius: 8px; break-inside: avoid; }
li header span { flex: none; margin-left: auto; font-variant-numeric: tabular-nums; }
li dl { display: grid; grid-template-columns: max-content 1fr; gap: 0 1rem; font-size: .8125rem; }
progress { width: 100%; accent-color: var(--accent); }
.received { color: var(--success); font-weight: 600; }
.refusal { color: var(--danger); }
pre { margin-top: .5rem; padding: .75rem; white-space: pre-wrap; font-size: .8125rem; background: var(--surface);
  border: 1px solid var(--line); border-radius: 8px; }
@media print { #drop, .limits, details, button, a { display: none; } }
`;
