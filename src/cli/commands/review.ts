import { Option } from "commander";
import type { ReviewItem } from "../../collection/types.ts";
import { type CollectionOptions, collectionCommand, wholeNumber } from "../options.ts";
import { paint, show, showEach } from "../output.ts";
import { recordLines } from "../views/record.ts";
import { count } from "../views/text.ts";
import { withCollection } from "../workspace.ts";

interface Options extends CollectionOptions {
  limit: number;
  explain?: boolean;
  dismiss?: number;
  clear?: boolean;
}

export const command = collectionCommand("review", "List doubtful texts, the most useful to correct first", [
  "review -c mine",
  "review -c mine --limit 50 > doubtful.jsonl   # edit the spans, then learn the file",
  "review -c mine --dismiss 7",
])
  .option("--limit <n>", "how many to list", wholeNumber(1), 10)
  .option("--explain", "add each span's terminals, closest rule, edits and rivals")
  .option("--dismiss <id>", "take one text out of the queue without teaching it", wholeNumber(0))
  .addOption(new Option("--clear", "empty the queue").conflicts("dismiss"))
  .action((options: Options) =>
    withCollection(options, async ({ review }) => {
      if (options.clear || options.dismiss !== undefined) {
        const removed = await (options.dismiss === undefined ? review.clear() : review.dismiss(options.dismiss));
        return show(options, { removed }, () => [`Took ${count(removed, "text")} out of the queue.`]);
      }
      const { items, groups, total } = await review.list(options);
      const summary =
        total === 0
          ? "The queue is empty. Fill it with: fragtag tag FILE --review"
          : `${items.length} of ${count(groups, "group")}; ${count(total, "text")} in all. Teaching a text takes it out.`;
      await showEach(options, items, () => [...items.flatMap(itemLines), paint.dim(summary)]);
    }),
  );

function itemLines(item: ReviewItem): string[] {
  const similar = item.similar > 0 ? `, and ${item.similar} like it` : "";
  return [paint.dim(`Item ${item.reviewId}${similar}`), ...recordLines(item), ""];
}
