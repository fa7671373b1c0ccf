import { useCollection } from "../hooks/use-collection.ts";
import { Card } from "../ui/card.tsx";
import { count, shorten } from "../ui/format.ts";
import { RuleChange } from "./rule-change.tsx";
import { type News, useSaves } from "./use-lessons.ts";

const HEADLINES: Record<News["outcome"], string> = {
  added: "Saved",
  replaced: "Saved over the earlier example",
  unchanged: "Known already",
  undone: "Undone",
};
const MOST_CHANGES = 12;

/** What the last save did to the grammars and to the queue. */
export function LessonCard() {
  const { news } = useSaves();
  return (
    <Card title="What it learned">
      <div class="stack" role="status">
        {news ? <Report news={news} /> : <p class="muted">Save a text, and the rules that it changes appear here.</p>}
      </div>
    </Card>
  );
}

function Report({ news: { text, spans, changes, changedInQueue = 0, outcome } }: { news: News }) {
  const { queued } = useCollection().info;
  const changed = changes.filter(({ operation }) => operation !== "none");
  const isSave = outcome === "added" || outcome === "replaced";
  return (
    <>
      <p>
        <strong>{HEADLINES[outcome]}:</strong> <span class="muted">“{shorten(text, 90)}”</span>
      </p>
      {isSave && queued > 0 && (
        <p class={changedInQueue > 0 ? "notice success" : "notice"}>
          {changedInQueue > 0 ? `It changed ${count(changedInQueue, "queued text")}.` : "It changed no queued text."}
        </p>
      )}
      {changed.slice(0, MOST_CHANGES).map((change) => (
        <RuleChange change={change} />
      ))}
      {changed.length > MOST_CHANGES && <p class="muted">And {count(changed.length - MOST_CHANGES, "more change")}.</p>}
      {isSave && changed.length === 0 && (
        <p class="muted">
          {spans.length > 0 ? "The rules cover it already" : "“Nothing here” changes no rule"}, so only the weights
          learned from it.
        </p>
      )}
    </>
  );
}
