import type { uploadPage } from '@/lib/i18n/en/inbox';
import type { Receipt } from './upload';

type Upload = { file: File; key: string; row: HTMLElement; request?: XMLHttpRequest };

/** Runs in the browser. Its source goes into the page, so it may use nothing from outside its own body. */
export function runUploadPage(): void {
  const byId = <Kind extends HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;
  const texts: typeof uploadPage = JSON.parse(byId('drop').dataset.texts as string);
  const { lang } = document.documentElement;
  const link = location.origin + location.pathname.replace(/\/+$/, '');
  const askFirstBytes = 1024 ** 2;
  const receipts: Receipt[] = [];
  /** The first is under way. They go one at a time, so that they arrive in the order chosen. */
  const queue: Upload[] = [];

  const timeText = (iso: string): string =>
    new Date(iso).toLocaleString(lang, { dateStyle: 'medium', timeStyle: 'long' });

  function element(tag: string, properties: object, ...children: (Node | string)[]): HTMLElement {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }
  const button = (label: string, onclick: () => void) => element('button', { type: 'button', onclick }, label);
  const heading = (name: string, ...rest: Node[]) => element('header', {}, element('strong', {}, name), ...rest);
  const addRow = () => byId('uploads').appendChild(element('li', {}));

  function summarise(): void {
    const total = byId('uploads').childElementCount;
    const text = texts.summary.replace('{count}', `${receipts.length}`).replace('{total}', `${total}`);
    byId('summary').textContent = total > 0 ? text : '';
    byId('save').hidden = receipts.length === 0;
  }

  const factsOf = ({ receivedAt, size, sha256, id }: Receipt): [label: string, value: string][] => [
    [texts.time, timeText(receivedAt)],
    [texts.size, size.toLocaleString(lang)],
    ['SHA-256', sha256],
    [texts.number, id],
  ];

  function showReceipt(row: HTMLElement, receipt: Receipt): void {
    receipts.push(receipt);
    const facts = factsOf(receipt).flatMap(([label, value]) => [element('dt', {}, label), element('dd', {}, value)]);
    const state = element('span', { className: 'received' }, texts.received);
    row.replaceChildren(heading(receipt.name, state), element('dl', {}, ...facts));
  }

  function showRefusal(row: HTMLElement, name: string, reason: string, ...actions: Node[]): void {
    const state = element('span', { className: 'refusal' }, texts.notReceived);
    row.replaceChildren(heading(name, state, ...actions), element('p', { role: 'alert' }, reason));
  }

  function offerRetry(upload: Upload, reason: string): void {
    showRefusal(
      upload.row,
      upload.file.name,
      reason,
      button(texts.retry, () => enqueue(upload)),
    );
  }

  /** Only XMLHttpRequest reports an upload's progress. */
  function send(upload: Upload, method: string, path: string, body?: File): Promise<XMLHttpRequest> {
    const request = new XMLHttpRequest();
    upload.request = request;
    request.open(method, `${link}${path}lang=${lang.slice(0, 2)}`);
    request.responseType = 'json';
    // A second try is then safe when only the first one's answer was lost.
    request.setRequestHeader('Idempotency-Key', upload.key);
    request.upload.onprogress = ({ loaded, total }) => {
      const percent = Math.floor((100 * loaded) / Math.max(total, 1));
      upload.row.querySelector('progress')?.setAttribute('value', `${percent}`);
      upload.row.querySelector('span')?.replaceChildren(percent < 100 ? `${percent}%` : texts.storing);
    };
    // From here on the file may be taken, whatever the page does.
    request.upload.onload = () => body && upload.row.querySelector('button')?.remove();
    return new Promise((resolve) => {
      request.onloadend = () => resolve(request);
      request.send(body);
    });
  }

  async function transfer(upload: Upload): Promise<void> {
    const { file, row } = upload;
    const name = encodeURIComponent(file.name);
    row.append(element('progress', { max: 100, ariaLabel: file.name }));
    const asked = file.size > askFirstBytes && (await send(upload, 'GET', `?name=${name}&size=${file.size}&`));
    const { status, response } = asked && asked.status !== 200 ? asked : await send(upload, 'PUT', `/${name}?`, file);
    if (status === 201) showReceipt(row, response);
    else offerRetry(upload, response?.error?.message ?? (upload.request ? texts.broken : texts.cancelled));
  }

  function cancel(upload: Upload): void {
    const { request } = upload;
    upload.request = undefined;
    if (queue[0] === upload) request?.abort();
    else {
      queue.splice(queue.indexOf(upload), 1);
      offerRetry(upload, texts.cancelled);
    }
  }

  async function enqueue(upload: Upload): Promise<void> {
    const state = element('span', {}, texts.waiting);
    upload.row.replaceChildren(
      heading(
        upload.file.name,
        state,
        button(texts.cancel, () => cancel(upload)),
      ),
    );
    if (queue.push(upload) > 1) return;
    for (; queue[0]; queue.shift()) {
      await transfer(queue[0]);
      summarise();
    }
  }

  function add(file: File): void {
    void enqueue({ file, key: crypto.getRandomValues(new Uint32Array(4)).join('-'), row: addRow() });
  }

  const input = byId<HTMLInputElement>('files');
  input.onchange = () => {
    for (const file of input.files ?? []) add(file);
    input.value = '';
    summarise();
  };

  // The whole window takes a drop, since one that missed would make the browser open the file.
  addEventListener('dragover', (event) => {
    event.preventDefault();
    byId('drop').className = 'dragging';
  });
  addEventListener('dragleave', ({ relatedTarget }) => relatedTarget ?? byId('drop').removeAttribute('class'));
  addEventListener('drop', (event) => {
    event.preventDefault();
    byId('drop').removeAttribute('class');
    for (const item of event.dataTransfer?.items ?? []) {
      const file = item.getAsFile();
      if (file && item.webkitGetAsEntry()?.isDirectory) showRefusal(addRow(), file.name, texts.folder);
      else if (file) add(file);
    }
    summarise();
  });
  addEventListener('beforeunload', (event) => queue.length > 0 && event.preventDefault());

  byId('save').onclick = () => {
    const blocks = receipts.map((receipt) => [receipt.name, ...factsOf(receipt).map((fact) => fact.join(': '))]);
    const text = [[texts.receipt, location.host], ...blocks].map((lines) => `${lines.join('\r\n')}\r\n`).join('\r\n');
    const href = URL.createObjectURL(new Blob([text], { type: 'text/plain' }));
    element('a', { href, download: `${texts.receipt}.txt` }).click();
  };

  byId('expiry').textContent = timeText(byId<HTMLTimeElement>('expiry').dateTime);
  byId('command').textContent = byId('command').textContent.replace('URL', link);

  // Receipts outlast a reload and a change of language. This comes last, since a browser may refuse storage.
  for (const receipt of JSON.parse(sessionStorage.getItem(link) ?? '[]')) showReceipt(addRow(), receipt);
  summarise();
  addEventListener('pagehide', () => sessionStorage.setItem(link, JSON.stringify(receipts)));
}
