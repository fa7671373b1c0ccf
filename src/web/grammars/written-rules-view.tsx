import { useAction } from "../hooks/use-action.ts";
import { useCollection } from "../hooks/use-collection.ts";
import { useKept } from "../hooks/use-kept.ts";
import { useResource } from "../hooks/use-resource.ts";
import { Card } from "../ui/card.tsx";
import { TextField } from "../ui/field.tsx";
import { Form } from "../ui/form.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Problem } from "../ui/problem.tsx";
import { SaveRow } from "./save-row.tsx";

const NOTATION = [
  ["name ::= a b", "A rule for the type"],
  ["| a c", "Another, on its own line"],
  ["number", "A terminal"],
  ['"ref"', "This very word"],
  ["<street>", "A field of that type"],
  ["[a]", "Optional"],
  ["(a|b)", "A choice"],
  ["a+  a*", "One or more; any number"],
];

export function WrittenRulesView() {
  const { api, info, refresh } = useCollection();
  const stored = useResource(api.writtenRules, [info.version]);
  const [edited, setEdited] = useKept<string | undefined>("written rules", undefined);
  const action = useAction();

  async function save(source: string) {
    await api.setWrittenRules(source);
    await refresh();
    await stored.reload();
    setEdited(undefined);
  }

  return (
    <div class="columns">
      <Card title="Written rules">
        <Loaded resource={stored} what="the rules">
          {({ rules }) => (
            <Form onSubmit={() => action.run(() => save(edited ?? rules))}>
              <TextField
                label="Rules"
                class="code"
                hint="They find spans at once, with no examples, beside the learned rules."
                placeholder={'order ::= "order" ["#"] number'}
                rows={12}
                value={edited ?? rules}
                onChange={setEdited}
              />
              <Problem error={action.error} />
              <SaveRow isEdited={edited !== undefined} action={action} onDiscard={() => setEdited(undefined)} />
            </Form>
          )}
        </Loaded>
      </Card>
      <Card title="Notation">
        <table class="shortcuts">
          <tbody>
            {NOTATION.map(([form, meaning]) => (
              <tr key={form}>
                <th scope="row">
                  <code>{form}</code>
                </th>
                <td>{meaning}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Card>
    </div>
  );
}
