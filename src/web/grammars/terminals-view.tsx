import { useCollection } from "../hooks/use-collection.ts";
import { useResource } from "../hooks/use-resource.ts";
import { hrefTo } from "../hooks/use-route.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Tabs } from "../ui/tabs.tsx";
import { TerminalForm } from "./terminal-form.tsx";

export function TerminalsView({ chosen = "" }: { chosen?: string }) {
  const { api, info } = useCollection();
  const inForce = useResource(api.terminals, [info.version]);
  const hrefOf = (name: string) => hrefTo(info.name, "grammars", "terminals", name);
  return (
    <Loaded resource={inForce} what="the terminals">
      {({ terminals }) => {
        const terminal = terminals.find(({ name }) => name === chosen);
        const tabs = terminals
          .toSorted((a, b) => Number(b.own) - Number(a.own) || a.name.localeCompare(b.name))
          .map(({ name, own }) => ({ href: hrefOf(name), title: name, badge: own ? "yours" : undefined }));
        return (
          <div class="with-list">
            <Tabs
              look="list"
              label="Terminals"
              tabs={[{ href: hrefOf(""), title: "+ New terminal" }, ...tabs]}
              current={hrefOf(terminal?.name ?? "")}
            />
            <TerminalForm key={terminal?.name} terminal={terminal} all={terminals} onChanged={inForce.reload} />
          </div>
        );
      }}
    </Loaded>
  );
}
