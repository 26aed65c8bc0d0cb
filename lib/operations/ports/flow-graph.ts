import { loadPort } from '@/db/ports/load';
import { forwardingOrDeletingPorts } from '@/db/ports/receivers';
import type { Row } from '@/db/schema/tables';
import type { Db } from '@/db/store/connection';
import type { PortConfig } from '@/lib/model/port';
import { type Folder, flowOf, type PortFlow } from '@/lib/model/port-flow';

/** Up to this many drafts, each folder is searched for by name. For more, one read of each type's ports is quicker. */
const maxDraftsToSearchFor = 20;

const flowOfRow = ({ id, type, shown, options }: Pick<Row<'ports'>, 'id' | 'type' | 'shown' | 'options'>): PortFlow =>
  flowOf({ id, type, settings: shown.settings, ...options });

/** How files would flow once the drafts are saved. It reads stored ports as they are asked for. */
export class FlowGraph {
  readonly #drafts: Map<string, PortFlow>;
  readonly #bySource = new Map<string, Map<string, PortFlow>>();
  readonly #searches = new Set<string>();

  constructor(
    private readonly db: Db,
    drafts: PortConfig[],
  ) {
    this.#drafts = new Map(drafts.map((config) => [config.id, flowOf(config)]));
    for (const flow of this.#drafts.values()) this.#index(flow);
  }

  #index(flow: PortFlow): void {
    if (!flow.source) return;
    const flows = this.#bySource.get(flow.source.key) ?? new Map();
    this.#bySource.set(flow.source.key, flows.set(flow.id, flow));
  }

  async stored(id: string): Promise<PortFlow | undefined> {
    const port = await loadPort(this.db, id);
    return port && flowOfRow(port);
  }

  async port(id: string): Promise<PortFlow | undefined> {
    return this.#drafts.get(id) ?? this.stored(id);
  }

  /** At least those that forward or delete. */
  async receiversAt(folder: Folder): Promise<PortFlow[]> {
    const near = this.#drafts.size > maxDraftsToSearchFor ? undefined : { host: folder.host, pathPart: folder.name };
    const search = JSON.stringify([folder.type, near]);
    if (!this.#searches.has(search)) {
      this.#searches.add(search);
      for (const row of await forwardingOrDeletingPorts(this.db, folder.type, near))
        if (!this.#drafts.has(row.id)) this.#index(flowOfRow(row));
    }
    return [...(this.#bySource.get(folder.key)?.values() ?? [])];
  }
}
