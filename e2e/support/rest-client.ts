// biome-ignore lint/suspicious/noExplicitAny: the parsed JSON, or the text of any other answer
export type RestAnswer = { status: number; headers: Headers; body: any; bytes: Buffer };

/** Paths are under /api/v1. `get`, `post` and the like answer with the body, and throw on a refusal; `send` never throws. */
export function restClient(url: string, token: string) {
  async function send(method: string, path: string, body?: unknown, headers = {}): Promise<RestAnswer> {
    const isRaw = body === undefined || typeof body === 'string' || body instanceof Uint8Array;
    const response = await fetch(`${url}/api/v1${path}`, {
      method,
      headers: { authorization: `Bearer ${token}`, ...headers },
      body: isRaw ? body : JSON.stringify(body),
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const isJson = response.headers.get('content-type')?.includes('json');
    return {
      status: response.status,
      headers: response.headers,
      bytes,
      body: isJson ? JSON.parse(`${bytes}`) : `${bytes}`,
    };
  }

  const succeeding =
    (method: string) =>
    async (path: string, body?: unknown, headers = {}) => {
      const answer = await send(method, path, body, headers);
      if (answer.status >= 300) throw new Error(`${method} ${path} answered ${answer.status}: ${answer.bytes}`);
      return answer.body;
    };

  return {
    token,
    send,
    get: succeeding('GET'),
    post: succeeding('POST'),
    put: succeeding('PUT'),
    patch: succeeding('PATCH'),
    delete: succeeding('DELETE'),
    upload: (portId: string, name: string, contents: string | Uint8Array, headers = {}) =>
      succeeding('POST')(
        `/ports/${encodeURIComponent(portId)}/files?name=${encodeURIComponent(name)}`,
        contents,
        headers,
      ),
  };
}

export type RestClient = ReturnType<typeof restClient>;
