import type { Terminal } from "../api/types.ts";
import { useAction } from "../hooks/use-action.ts";
import { useCollection } from "../hooks/use-collection.ts";
import { useKept } from "../hooks/use-kept.ts";
import { goTo } from "../hooks/use-route.ts";
import { Card } from "../ui/card.tsx";
import { ConfirmButton } from "../ui/confirm-button.tsx";
import { asOptions, CheckField, SelectField, TextField } from "../ui/field.tsx";
import { Form } from "../ui/form.tsx";
import { Problem } from "../ui/problem.tsx";
import { SaveRow } from "./save-row.tsx";
import { type TerminalFields, toFields, toTerminal } from "./terminal-fields.ts";

interface Props {
  /** Without one, the form makes a new terminal. */
  terminal?: Terminal;
  all: Terminal[];
  onChanged(): Promise<void>;
}

export function TerminalForm({ terminal, all, onChanged }: Props) {
  const { api, info, canWrite, refresh } = useCollection();
  const [edited, setEdited] = useKept<TerminalFields | undefined>(`terminal ${terminal?.name ?? ""}`, undefined);
  const action = useAction();
  const fields = edited ?? toFields(terminal);
  const others = all.map(({ name }) => name).filter((name) => name !== terminal?.name);
  const field = <Name extends keyof TerminalFields>(name: Name) => ({
    value: fields[name],
    onChange: (value: TerminalFields[Name]) => setEdited({ ...fields, [name]: value }),
  });

  async function settle() {
    await refresh();
    await onChanged();
    setEdited(undefined);
  }

  async function save() {
    const saved = toTerminal(fields, terminal);
    if (others.includes(saved.name))
      throw new Error(`“${saved.name}” exists already. Choose it in the list to change it.`);
    await api.setTerminal(saved);
    await settle();
    goTo(info.name, "grammars", "terminals", saved.name);
  }

  return (
    <Card title={terminal?.name ?? "New terminal"}>
      <Form onSubmit={() => action.run(save)}>
        {!terminal && (
          <>
            <p class="muted">A terminal is a set of words that rules treat alike, such as colours or part numbers.</p>
            <TextField label="Name" hint="Lower-case letters, digits and underscores." required {...field("name")} />
          </>
        )}
        <div class="fields">
          <TextField label="Description" {...field("description")} />
          <SelectField
            label="Within"
            options={[["", "No other terminal"], ...asOptions(others)]}
            {...field("within")}
          />
        </div>
        {terminal?.tokens && <p class="notice">It holds every token of the kind “{terminal.tokens}”.</p>}
        {terminal?.lexicons && <p class="notice">It holds the built-in lists {terminal.lexicons.join(", ")}.</p>}
        <TextField
          label="Words and phrases"
          hint="One a line. For one that belongs in part, add its membership: walk = 0.6"
          rows={8}
          {...field("words")}
        />
        <TextField label="Pattern" class="code" hint="In RE2 syntax. It matches whole tokens." {...field("pattern")} />
        <CheckField label="Misspellings belong in part" {...field("fuzzy")} />
        <CheckField label="Only a hint: keep it out of learned rules" {...field("hint")} />
        <Problem error={action.error} />
        <SaveRow isEdited={edited !== undefined} action={action} onDiscard={() => setEdited(undefined)}>
          {terminal?.own && (
            <ConfirmButton
              question="Remove your version?"
              disabled={!canWrite || action.busy}
              onConfirm={() => action.run(() => api.removeTerminal(terminal.name).then(settle))}
            >
              Remove or reset
            </ConfirmButton>
          )}
        </SaveRow>
      </Form>
    </Card>
  );
}
