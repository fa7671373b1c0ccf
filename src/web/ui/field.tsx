import type { InputHTMLAttributes } from "preact";
import { useId } from "preact/hooks";

interface Props<Value> {
  label: string;
  hint?: string;
  value: Value;
  onChange(value: Value): void;
}

type TextProps = Props<string> &
  Pick<InputHTMLAttributes, "placeholder" | "required" | "autofocus" | "pattern" | "class"> & {
    type?: "text" | "search" | "password";
    /** Makes it a box of several lines. */
    rows?: number;
  };

export function TextField({ label, hint, onChange, rows, type = "text", ...rest }: TextProps) {
  const id = useId();
  const shared = {
    ...rest,
    id,
    spellcheck: false,
    autocomplete: "off",
    autocapitalize: "off" as const,
    "aria-describedby": hint && `${id}-hint`,
    onInput: (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value),
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {rows ? <textarea rows={rows} dir="auto" {...shared} /> : <input type={type as "text"} {...shared} />}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

/** Each option is a value and the words that stand for it. */
export function SelectField({ label, value, options, onChange }: Props<string> & { options: [string, string][] }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map(([option, words]) => (
          <option key={option} value={option}>
            {words}
          </option>
        ))}
      </select>
    </div>
  );
}

export const asOptions = (names: readonly string[]) => names.map((name): [string, string] => [name, name]);

export function CheckField({ label, hint, value, onChange }: Props<boolean>) {
  return (
    <label class="check" title={hint}>
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}
