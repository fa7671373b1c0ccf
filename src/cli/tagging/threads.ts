import type { Piscina } from "piscina";
import type { ModelView } from "../../collection/types.ts";
import type { Piece } from "../../formats/read-texts.ts";
import { threadOptions } from "../../package-root.ts";
import { type Rendered, type TagSettings, tagPiece } from "./render.ts";

/** A thread takes about as long to start and warm up as this much input takes to tag. */
const BYTES_PER_THREAD = 2_000_000;
/** Pieces sent ahead to each thread, so that it never waits while this one is busy with a piece of its own. */
const BACKLOG = 3;
/** Several times the output of a usual piece. Memory is only taken for the part that is used. */
const SPARE_BYTES = 4_000_000;

/** Tags pieces on this thread, helped by as many others as the input's size repays. */
export class TagThreads {
  readonly #model: ModelView;
  readonly #settings: TagSettings;
  readonly #mostHelpers: number;
  /**
   * Output buffers that are free again. New ones would wait their turn into the old heap and set off full collections,
   * and transferring any buffer makes V8 recompile the tagger with a check on every array.
   */
  readonly #spares: SharedArrayBuffer[] = [];
  #pool?: Piscina;
  #ready = 0;
  #sent = 0;
  #failure?: unknown;

  /** `threads` includes this one. */
  constructor(model: ModelView, settings: TagSettings, threads: number) {
    this.#model = model;
    this.#settings = settings;
    this.#mostHelpers = threads - 1;
  }

  /** How many pieces may be unfinished or unwritten at once. */
  get window(): number {
    return 1 + 2 * BACKLOG * this.#ready;
  }

  /** Call with the input's size, or with how much has come so far if `isTotal` is false. */
  async expect(bytes: number, isTotal: boolean): Promise<void> {
    const repaid = Math.floor(bytes / BYTES_PER_THREAD);
    if (this.#pool || repaid === 0 || this.#mostHelpers === 0) return;
    this.#pool = await this.#start(isTotal ? Math.min(repaid, this.#mostHelpers) : this.#mostHelpers);
  }

  async tag(piece: Piece): Promise<Rendered> {
    if (this.#failure) throw this.#failure;
    const spare =
      this.#settings.layout === "jsonl" ? (this.#spares.pop() ?? new SharedArrayBuffer(SPARE_BYTES)) : undefined;
    const task = { piece, spare };
    if (!this.#pool || this.#sent >= BACKLOG * this.#ready) return tagPiece(this.#model, task, this.#settings);
    this.#sent++;
    try {
      return await this.#pool.run(task);
    } finally {
      this.#sent--;
    }
  }

  /** Call once a result has been written. */
  release({ output }: Rendered): void {
    if (typeof output !== "string" && output.buffer instanceof SharedArrayBuffer) this.#spares.push(output.buffer);
  }

  async close(): Promise<void> {
    await this.#pool?.destroy();
  }

  async #start(helpers: number): Promise<Piscina> {
    const { Piscina } = await import("piscina");
    const pool = new Piscina({
      ...threadOptions("cli/tagging/thread"),
      workerData: { snapshot: this.#model.snapshot(), settings: this.#settings },
      minThreads: helpers,
      maxThreads: helpers,
      concurrentTasksPerWorker: BACKLOG,
      recordTiming: false,
    });
    const fail = (error: unknown) => {
      this.#failure ??= error;
    };
    pool.on("error", fail);
    // Until an empty piece comes back, no real one is left waiting for a thread that is still starting.
    pool.run({ piece: [] }).then(() => {
      this.#ready = helpers;
    }, fail);
    return pool;
  }
}
