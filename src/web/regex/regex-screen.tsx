import { FLAVORS, type Flavor } from "../../regex/result.ts";
import { NoTypes } from "../grammars/no-types.tsx";
import { useCollection } from "../hooks/use-collection.ts";
import { goTo } from "../hooks/use-route.ts";
import { Card } from "../ui/card.tsx";
import { asOptions, SelectField } from "../ui/field.tsx";
import { RegexForType } from "./regex-for-type.tsx";

const FLAVOR_NAMES: Record<Flavor, string> = {
  js: "JavaScript",
  pcre: "PCRE (PHP, Perl, grep -P)",
  java: "Java",
  python: "Python",
  re2: "RE2 (Go, BigQuery)",
};

export function RegexScreen({ path }: { path: string[] }) {
  const { info, types } = useCollection();
  if (types.length === 0) return <NoTypes />;
  const type = types.find((each) => each === path[0]) ?? types[0];
  const flavor = FLAVORS.find((each) => each === path[1]) ?? FLAVORS[0];
  return (
    <div class="stack narrow">
      <Card title="Make a regex">
        <p class="muted">A search over the examples finds one pattern that extracts a type, for use without fragtag.</p>
        <div class="fields">
          <SelectField
            label="Type"
            options={asOptions(types)}
            value={type}
            onChange={(chosen) => goTo(info.name, "regex", chosen, flavor)}
          />
          <SelectField
            label="Flavor"
            options={Object.entries(FLAVOR_NAMES)}
            value={flavor}
            onChange={(chosen) => goTo(info.name, "regex", type, chosen)}
          />
        </div>
      </Card>
      <RegexForType key={`${flavor} ${type}`} type={type} flavor={flavor} />
    </div>
  );
}
