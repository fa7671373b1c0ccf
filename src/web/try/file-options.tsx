import { useState } from "preact/hooks";
import { asOptions, CheckField, SelectField, TextField } from "../ui/field.tsx";
import { Form } from "../ui/form.tsx";

export const NO_OPTIONS = { column: "", input: "", encoding: "", header: undefined as false | undefined };
type FileOptions = typeof NO_OPTIONS;

/** How to read a file. The fields have the names that the server's messages use. */
export function FileOptionsForm({ open, onApply }: { open: boolean; onApply(options: FileOptions): void }) {
  const [options, setOptions] = useState(NO_OPTIONS);
  const field = (name: "column" | "input" | "encoding") => ({
    value: options[name],
    onChange: (value: string) => setOptions({ ...options, [name]: value }),
  });
  return (
    <details open={open}>
      <summary>How to read the file</summary>
      <Form onSubmit={() => onApply({ ...options })}>
        <TextField label="Column" hint="The name or number of the one that holds the text." {...field("column")} />
        <div class="fields">
          <SelectField
            label="Input"
            options={[["", "By its name"], ...asOptions(["lines", "csv", "tsv", "jsonl"])]}
            {...field("input")}
          />
          <TextField label="Encoding" placeholder="utf-8" {...field("encoding")} />
        </div>
        <CheckField
          label="No header row"
          value={options.header === false}
          onChange={(lacksHeader) => setOptions({ ...options, header: lacksHeader ? false : undefined })}
        />
        <button type="submit">Read it again</button>
      </Form>
    </details>
  );
}
