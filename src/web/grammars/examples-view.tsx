import { useState } from "preact/hooks";
import type { ExamplePage } from "../api/types.ts";
import { pause } from "../hooks/pause.ts";
import { useCollection } from "../hooks/use-collection.ts";
import { useResource } from "../hooks/use-resource.ts";
import { MarkedText } from "../spans/marked-text.tsx";
import { Card } from "../ui/card.tsx";
import { Empty } from "../ui/empty.tsx";
import { asOptions, SelectField, TextField } from "../ui/field.tsx";
import { count } from "../ui/format.ts";
import { Loaded } from "../ui/loaded.tsx";
import { PAGE_SIZE, Pager } from "../ui/pager.tsx";
import { ForgetButton } from "./forget-button.tsx";
import { LabelFileCard } from "./label-file-card.tsx";

const TYPING_PAUSE_MS = 120;

export function ExamplesView() {
  const { api, info, types } = useCollection();
  const [query, setQuery] = useState({ search: "", type: "", offset: 0, limit: PAGE_SIZE });
  const page = useResource(
    (signal) => pause(TYPING_PAUSE_MS, signal).then(() => api.examples(query)),
    [query, info.version],
  );
  return (
    <div class="columns">
      <Card title="Your examples" extra={page.data && <span class="muted">{count(page.data.total, "example")}</span>}>
        <div class="fields">
          <TextField
            label="Search"
            type="search"
            placeholder="Part of a text"
            value={query.search}
            onChange={(search) => setQuery({ ...query, search, offset: 0 })}
          />
          <SelectField
            label="With the type"
            options={[["", "Any"], ...asOptions(types)]}
            value={query.type}
            onChange={(type) => setQuery({ ...query, type, offset: 0 })}
          />
        </div>
        <Loaded resource={page} what="the examples">
          {({ examples, total }) => (
            <>
              {total === 0 ? <NoExamples /> : <ExampleList examples={examples} />}
              <Pager offset={query.offset} total={total} onChange={(offset) => setQuery({ ...query, offset })} />
            </>
          )}
        </Loaded>
      </Card>
      <LabelFileCard />
    </div>
  );
}

function NoExamples() {
  const { examples, starter } = useCollection().info;
  if (examples > 0) return <Empty title="No example matches">Try a shorter search, or any type.</Empty>;
  return (
    <Empty title="You have taught nothing yet">
      Each text that you save in Try or Review is listed here.{starter && " The starter’s own examples are not."}
    </Empty>
  );
}

function ExampleList({ examples }: Pick<ExamplePage, "examples">) {
  return (
    <ol class="rows" aria-label="Examples">
      {examples.map(({ id, text, spans, automatic }) => (
        <li key={id} class="row spread top-aligned">
          <MarkedText size="small" text={text} spans={spans} />
          {spans.length === 0 && <span class="badge">nothing here</span>}
          {automatic && <span class="badge">automatic</span>}
          <ForgetButton id={id} />
        </li>
      ))}
    </ol>
  );
}
