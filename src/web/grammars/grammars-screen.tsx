import { useCollection } from "../hooks/use-collection.ts";
import { hrefTo } from "../hooks/use-route.ts";
import { Tabs } from "../ui/tabs.tsx";
import { ExamplesView } from "./examples-view.tsx";
import { RulesView } from "./rules-view.tsx";
import { TerminalsView } from "./terminals-view.tsx";
import { WrittenRulesView } from "./written-rules-view.tsx";

const VIEWS = [
  { id: "rules", title: "Rules", View: RulesView },
  { id: "examples", title: "Examples", View: ExamplesView },
  { id: "terminals", title: "Terminals", View: TerminalsView },
  { id: "written", title: "Write rules", View: WrittenRulesView },
];

export function GrammarsScreen({ path: [view, chosen] }: { path: string[] }) {
  const { name } = useCollection().info;
  const { id: current, View } = VIEWS.find(({ id }) => id === view) ?? VIEWS[0];
  const tabs = VIEWS.map(({ id, title }) => ({ href: hrefTo(name, "grammars", id), title }));
  return (
    <div class="stack">
      <Tabs look="pills" label="Parts of the collection" tabs={tabs} current={hrefTo(name, "grammars", current)} />
      <View chosen={chosen} />
    </div>
  );
}
