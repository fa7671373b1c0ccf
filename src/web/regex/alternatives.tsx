import type { RegexAlternative } from "../../regex/result.ts";
import { Card } from "../ui/card.tsx";
import { percent } from "../ui/format.ts";
import { Pattern } from "./pattern.tsx";

export function Alternatives({ alternatives }: { alternatives: RegexAlternative[] }) {
  return (
    <Card title="Shorter or closer patterns">
      <ul class="rows">
        {alternatives.map((regex) => (
          <li key={regex.pattern}>
            <p class="muted">F1 {percent(regex.f1)} on the examples that it was fitted to</p>
            <Pattern regex={regex} />
          </li>
        ))}
      </ul>
    </Card>
  );
}
