import type { StoredRegex } from "../api/types.ts";
import { count, percent } from "../ui/format.ts";
import { Stats } from "../ui/stats.tsx";
import { Pattern } from "./pattern.tsx";

export function RegexSummary({ regex }: { regex: StoredRegex }) {
  const { precision, recall, f1, quality, verdict, stale, examples, spans } = regex;
  return (
    <>
      {stale && (
        <p class="notice warning">The collection has changed since this was made. Search again to use it all.</p>
      )}
      <Pattern regex={regex} />
      <Stats figures={{ Precision: percent(precision), Recall: percent(recall), F1: percent(f1) }} />
      <p class={quality === "good" ? "notice success" : "notice warning"}>{verdict}</p>
      <small>
        From {count(spans, "span")} in {count(examples, "example")}. Each was scored by a search that did not see it.
      </small>
    </>
  );
}
