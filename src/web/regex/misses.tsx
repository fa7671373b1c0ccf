import type { RegexSpan } from "../../regex/result.ts";
import type { StoredRegex } from "../api/types.ts";
import { MarkedText } from "../spans/marked-text.tsx";
import { Card } from "../ui/card.tsx";
import { count, number } from "../ui/format.ts";

export function Misses({ regex: { misses, wrong, examples } }: { regex: StoredRegex }) {
  const share = (
    <span class="muted">
      in {number(wrong)} of {count(examples, "example")}
    </span>
  );
  return (
    <Card title="Misses" extra={share}>
      <ul class="rows">
        {wrong === 0 && <li class="muted">It misses nothing, and matches nothing else.</li>}
        {misses.map(({ example, text, missed, unwanted }) => (
          // A missed span and an unwanted match may cross, so each kind has its own line.
          <li key={example} class="faults">
            <Faults text={text} spans={missed} label="missed" />
            <Faults text={text} spans={unwanted} label="unwanted" />
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Faults({ text, spans, label }: { text: string; spans: RegexSpan[]; label: string }) {
  if (spans.length === 0) return null;
  return <MarkedText size="small" text={text} spans={spans.map((span) => ({ ...span, label }))} />;
}
