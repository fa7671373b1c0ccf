import { useState } from "preact/hooks";
import type { ListedRule } from "../api/types.ts";
import { useCollection } from "../hooks/use-collection.ts";
import { useResource } from "../hooks/use-resource.ts";
import { Railroad } from "../railroad/railroad.tsx";
import { number, shorten } from "../ui/format.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Meter } from "../ui/meter.tsx";
import { ForgetButton } from "./forget-button.tsx";

const EXAMPLES_SHOWN = 10;

interface Props {
  type: string;
  rule: ListedRule;
  /** Of the type's whole support. */
  share: number;
}

export function RuleRow({ type, rule, share }: Props) {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <li>
      <div class="row spread top-aligned">
        <code class="rule">{rule.rule}</code>
        {rule.written ? <span class="badge">written</span> : <Meter value={share}>{number(rule.support)}</Meter>}
      </div>
      <Railroad rule={rule} />
      <details onToggle={(event) => setIsOpen(event.currentTarget.open)}>
        <summary>Examples behind it</summary>
        {isOpen && <ExamplesBehind type={type} rule={rule.rule} />}
      </details>
    </li>
  );
}

function ExamplesBehind({ type, rule }: { type: string; rule: string }) {
  const { api, info } = useCollection();
  const behind = useResource(() => api.examplesBehind(type, rule, EXAMPLES_SHOWN), [info.version]);
  return (
    <Loaded resource={behind} what="the examples">
      {({ examples }) => (
        <ul class="texts">
          {examples.length === 0 && <li class="muted">No example has this form.</li>}
          {examples.map(({ text, id }) => (
            <li key={text} class="row spread top-aligned">
              <span dir="auto">{shorten(text, 300)}</span>
              {id === undefined ? <span class="badge">starter</span> : <ForgetButton id={id} />}
            </li>
          ))}
        </ul>
      )}
    </Loaded>
  );
}
