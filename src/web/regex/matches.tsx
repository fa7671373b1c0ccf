import type { CollectionApi } from "../api/client.ts";
import type { StoredRegex } from "../api/types.ts";
import { useCollection } from "../hooks/use-collection.ts";
import { useResource } from "../hooks/use-resource.ts";
import { MarkedText } from "../spans/marked-text.tsx";
import { Card } from "../ui/card.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { findMatches } from "./find-matches.ts";

const TEXTS_TRIED = 40;
const TEXTS_SHOWN = 10;

/** The person's latest examples of a type, and then the starter's behind its main rule. */
async function textsWith(type: string, api: CollectionApi): Promise<string[]> {
  const own = (await api.examples({ search: "", type, offset: 0, limit: TEXTS_TRIED })).examples;
  const rule = own.length < TEXTS_TRIED ? (await api.grammars(type)).grammars[0]?.rules[0]?.rule : undefined;
  const behind = rule === undefined ? [] : (await api.examplesBehind(type, rule, TEXTS_TRIED)).examples;
  return [...new Set([...own, ...behind].map(({ text }) => text))];
}

export function Matches({ regex }: { regex: StoredRegex }) {
  const { api, info } = useCollection();
  const matched = useResource(async () => {
    const found = (await textsWith(regex.type, api)).map((text) => ({ text, ranges: findMatches(regex, text) ?? [] }));
    return found.filter(({ ranges }) => ranges.length > 0).slice(0, TEXTS_SHOWN);
  }, [regex.createdAt, info.version]);
  return (
    <Card title="Matches" extra={<span class="muted">in some of the examples</span>}>
      <Loaded resource={matched} what="the matches">
        {(texts) => (
          <ul class="rows">
            {texts.length === 0 && (
              <li class="muted">
                None to show.{regex.flavor !== "js" && " A browser can run this flavor only in part."}
              </li>
            )}
            {texts.map(({ text, ranges }) => (
              <li key={text}>
                <MarkedText size="small" text={text} spans={ranges.map((range) => ({ ...range, label: regex.type }))} />
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </Card>
  );
}
