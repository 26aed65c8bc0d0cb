// The peer for HTTP: a bare server that queues each body in BullMQ, and a worker that delivers it.
import { createServer } from 'node:http';
import { Queue, Worker } from 'bullmq';
import { Pool } from 'undici';

const [tcpPort, redisPort, sinkUrl, concurrency] = process.argv.slice(2);
const connection = { host: '127.0.0.1', port: Number(redisPort) };
const queue = new Queue('files', { connection });
const sink = new Pool(sinkUrl, { connections: Number(concurrency) });

async function deliver({ name, data }) {
  const { statusCode, body } = await sink.request({
    method: 'POST',
    path: `/${name}`,
    body: Buffer.from(data, 'base64'),
  });
  await body.dump();
  if (statusCode !== 200) throw new Error(`The partner answered ${statusCode}`);
}

await new Worker('files', deliver, { connection, concurrency: Number(concurrency) }).waitUntilReady();

createServer((request, response) => {
  const chunks = [];
  request.on('data', (chunk) => chunks.push(chunk));
  request.on('end', async () => {
    const job = await queue.add(request.url.slice(1), Buffer.concat(chunks).toString('base64'));
    response.writeHead(201).end(job.id);
  });
}).listen(Number(tcpPort), '127.0.0.1');
