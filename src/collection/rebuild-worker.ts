import { createModel, type ModelSettings } from "../bundled/models.ts";
import type { Example } from "../text/record.ts";
import { replyWith } from "./worker-pool.ts";

export interface RebuildTask {
  settings: ModelSettings;
  /** JSON arrays of the examples in teaching order. Strings cross to a thread many times faster than objects. */
  pages: string[];
}

export default function rebuild({ settings, pages }: RebuildTask) {
  return replyWith(() => {
    const model = createModel(settings);
    for (const page of pages) {
      for (const { text, spans, automatic } of JSON.parse(page) as (Example & { automatic: boolean })[]) {
        model.learn({ text, spans }, { automatic });
      }
    }
    return model.snapshot();
  });
}
