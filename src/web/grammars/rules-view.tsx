import { useState } from "preact/hooks";
import type { ListedRule } from "../api/types.ts";
import { useCollection } from "../hooks/use-collection.ts";
import { useResource } from "../hooks/use-resource.ts";
import { hrefTo } from "../hooks/use-route.ts";
import { Card } from "../ui/card.tsx";
import { Empty } from "../ui/empty.tsx";
import { TextField } from "../ui/field.tsx";
import { count, number } from "../ui/format.ts";
import { Loaded } from "../ui/loaded.tsx";
import { PAGE_SIZE, Pager } from "../ui/pager.tsx";
import { Tabs } from "../ui/tabs.tsx";
import { NoTypes } from "./no-types.tsx";
import { RuleRow } from "./rule-row.tsx";

export function RulesView({ chosen }: { chosen?: string }) {
  const { info, types } = useCollection();
  if (types.length === 0) return <NoTypes />;
  const type = types.find((each) => each === chosen) ?? types[0];
  const hrefOf = (each: string) => hrefTo(info.name, "grammars", "rules", each);
  const tabs = info.types.map((each) => ({ href: hrefOf(each.type), title: each.type, badge: number(each.support) }));
  return (
    <div class="with-list">
      <Tabs look="list" label="Types" tabs={tabs} current={hrefOf(type)} />
      <Grammar key={type} type={type} />
    </div>
  );
}

function Grammar({ type }: { type: string }) {
  const { api, info } = useCollection();
  const rules = useResource(async () => (await api.grammars(type)).grammars[0]?.rules ?? [], [info.version]);
  return (
    <Card title={type} extra={rules.data && <span class="muted">{count(rules.data.length, "rule")}, by support</span>}>
      <Loaded resource={rules} what="the rules">
        {(all) => <RuleList type={type} rules={all} />}
      </Loaded>
    </Card>
  );
}

function RuleList({ type, rules }: { type: string; rules: ListedRule[] }) {
  const [{ filter, offset }, setView] = useState({ filter: "", offset: 0 });
  const wanted = filter.toLowerCase().split(/\s+/);
  const found = rules.filter(({ rule }) => wanted.every((part) => rule.toLowerCase().includes(part)));
  const total = rules.reduce((sum, { support }) => sum + support, 0);
  return (
    <>
      <TextField
        label="Rules that contain"
        type="search"
        placeholder="A terminal or a type"
        value={filter}
        onChange={(typed) => setView({ filter: typed, offset: 0 })}
      />
      {found.length === 0 && <Empty title="No such rule">Try fewer or shorter words.</Empty>}
      <ol class="rows" aria-label="Rules">
        {found.slice(offset, offset + PAGE_SIZE).map((rule) => (
          <RuleRow key={`${rule.written} ${rule.rule}`} type={type} rule={rule} share={rule.support / total} />
        ))}
      </ol>
      <Pager offset={offset} total={found.length} onChange={(next) => setView({ filter, offset: next })} />
    </>
  );
}
