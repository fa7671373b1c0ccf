import type { Edit, TaggedSpan } from "../../text/record.ts";
import { Card } from "../ui/card.tsx";
import { grade, percent, shorten } from "../ui/format.ts";
import { Stats } from "../ui/stats.tsx";
import { TypeTag } from "./type-tag.tsx";

function describe({ operation, text, expected }: Edit): string {
  if (operation === "insert") return `${expected} is missing`;
  return operation === "delete" ? `“${text}” is extra` : `“${text}” stands for ${expected}`;
}

/** Why a span has its label: its terminals, the closest rule, and the edits between the two. */
export function Explanation({ span }: { span: TaggedSpan }) {
  if (!span.explain) return null;
  const { terminals, rule, edits, alternatives } = span.explain;
  return (
    <Card title="Why" extra={<TypeTag type={span.label} />}>
      <Stats figures={{ Membership: grade(span.membership), Confidence: percent(span.confidence) }} />
      <dl class="facts">
        <dt>Terminals</dt>
        <dd class="terminals">
          {terminals.map(({ text, terminal, membership }) => (
            <span>
              {text}
              <code>
                {terminal}
                {membership < 1 && ` ${grade(membership)}`}
              </code>
            </span>
          ))}
        </dd>
        <dt>Closest rule</dt>
        <dd>{rule === null ? "This type has no rule yet." : <code class="rule">{rule}</code>}</dd>
        <dt>Edits</dt>
        {edits.length === 0 && <dd>None: it fits the rule exactly.</dd>}
        {edits.map((edit) => (
          <dd class="figured">
            <span>{describe(edit)}</span> <span class="muted">cost {grade(edit.cost)}</span>
          </dd>
        ))}
        {alternatives.length > 0 && <dt>Also weighed</dt>}
        {alternatives.map(({ text, label, confidence }) => (
          <dd class="figured">
            <span>
              <TypeTag type={label} /> {shorten(text, 60)}
            </span>
            <span class="muted">{percent(confidence)}</span>
          </dd>
        ))}
      </dl>
    </Card>
  );
}
