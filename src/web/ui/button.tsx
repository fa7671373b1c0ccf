import type { ComponentChildren } from "preact";

interface Props {
  onClick(): void;
  kind?: "primary" | "quiet" | "danger";
  /** The key that does the same. */
  shortcut?: string;
  disabled?: boolean;
  /** For a button that shows only a sign. */
  label?: string;
  children: ComponentChildren;
}

export function Button({ onClick, kind, shortcut, disabled, label, children }: Props) {
  return (
    <button
      type="button"
      class={kind}
      disabled={disabled}
      title={label}
      aria-label={label}
      aria-keyshortcuts={shortcut}
      onClick={() => onClick()}
    >
      {children}
      {shortcut && <KeyCap name={shortcut} />}
    </button>
  );
}

/** Screen readers get the key from `aria-keyshortcuts`. */
export function KeyCap({ name }: { name: string }) {
  return (
    <span class="key-cap" aria-hidden="true">
      {name}
    </span>
  );
}
