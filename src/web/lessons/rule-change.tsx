import type { Change } from "../api/types.ts";
import { TypeTag } from "../spans/type-tag.tsx";

const MEANINGS: Record<Change["operation"], string> = {
  insert: "a rule gained an optional part",
  merge: "one general rule covers it and others",
  create: "a rule gained a choice",
  add: "a new rule",
  remove: "an example less",
  none: "no change",
};

export function RuleChange({ change: { type, operation, before, after } }: { change: Change }) {
  return (
    <div class="change">
      <p>
        <TypeTag type={type} /> <strong>{operation}</strong> <span class="muted">{MEANINGS[operation]}</span>
      </p>
      {before !== null && before !== after && <Difference rule={before} other={after} Mark="del" />}
      {after !== null && <Difference rule={after} other={before} Mark="ins" />}
    </div>
  );
}

/** A rule, with the part between the start and the end that it shares with the other marked. */
function Difference({ rule, other, Mark }: { rule: string; other: string | null; Mark: "ins" | "del" }) {
  const own = rule.split(" ");
  const theirs = other?.split(" ") ?? [];
  const shortest = Math.min(own.length, theirs.length);
  let head = 0;
  while (head < shortest && own[head] === theirs[head]) head++;
  let tail = 0;
  while (head + tail < shortest && own.at(-1 - tail) === theirs.at(-1 - tail)) tail++;
  const middle = own.slice(head, own.length - tail).join(" ");
  return (
    <div class="difference">
      <span class="muted">{Mark === "del" ? "was" : "now"}</span>
      <code class="rule">
        {own.slice(0, head).join(" ")} {middle && <Mark>{middle}</Mark>} {own.slice(own.length - tail).join(" ")}
      </code>
    </div>
  );
}
