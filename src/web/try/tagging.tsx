import { useState } from "preact/hooks";
import type { TaggedRecord } from "../../text/record.ts";
import { useCollection } from "../hooks/use-collection.ts";
import { indexAt, MarkedText } from "../spans/marked-text.tsx";
import { TypeTag } from "../spans/type-tag.tsx";
import { Button } from "../ui/button.tsx";
import { Empty } from "../ui/empty.tsx";
import { count, grade, percent, shorten } from "../ui/format.ts";
import { Meter } from "../ui/meter.tsx";

const FIRST_ROWS = 30;

interface Props {
  record: TaggedRecord;
  /** The index of the span that is explained. */
  active: number;
  onChoose(index: number): void;
}

/** A tagged text, and a table of its spans. */
export function Tagging({ record: { text, spans }, active, onChoose }: Props) {
  const knowsNothing = useCollection().types.length === 0;
  const [showsAll, setShowsAll] = useState(false);
  if (text.trim() === "") {
    return knowsNothing ? (
      <Empty title="This collection knows nothing yet">Type a text above, press Correct, and label its words.</Empty>
    ) : (
      <Empty title="Nothing to tag">Type or paste a text above. It is tagged as you type.</Empty>
    );
  }
  const depthOf = (parent?: number): number => (parent === undefined ? 0 : 1 + depthOf(spans[parent].parent));
  const rows = showsAll ? spans : spans.slice(0, FIRST_ROWS);
  return (
    <>
      <div class="clickable" onPointerUp={({ target }) => onChoose(indexAt(target, "span") ?? active)}>
        <MarkedText text={text} spans={spans} active={active} />
      </div>
      {spans.length === 0 ? (
        <p class="muted">Nothing was found. If something should have been, press Correct and label it.</p>
      ) : (
        <table class="grid spans" aria-label="Spans">
          <thead>
            <tr>
              <th>Type</th>
              <th>Text</th>
              <th title="How well the span fits its type’s grammar">Membership</th>
              <th title="The probability that the span is right">Confidence</th>
            </tr>
          </thead>
          <tbody>
            {rows.map((span, index) => (
              <tr key={index} aria-current={index === active || undefined} onClick={() => onChoose(index)}>
                <td style={{ "--depth": depthOf(span.parent) }}>
                  <button type="button" class="bare" title="Show why">
                    <TypeTag type={span.label} />
                  </button>
                </td>
                <td dir="auto">{shorten(span.text, 80)}</td>
                <td>
                  <Meter value={span.membership}>{grade(span.membership)}</Meter>
                </td>
                <td>
                  <Meter value={span.confidence}>{percent(span.confidence)}</Meter>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {rows.length < spans.length && (
        <Button kind="quiet" onClick={() => setShowsAll(true)}>
          List all {count(spans.length, "span")}
        </Button>
      )}
    </>
  );
}
