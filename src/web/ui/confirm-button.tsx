import { useState } from "preact/hooks";

interface Props {
  /** What the button says after the first press. */
  question: string;
  disabled?: boolean;
  onConfirm(): void;
  children: string;
}

/** For what cannot be undone: it takes a second, separate press. */
export function ConfirmButton({ question, disabled, onConfirm, children }: Props) {
  const [asking, setAsking] = useState(false);
  return (
    <button
      type="button"
      class={asking ? "danger" : "quiet"}
      disabled={disabled}
      aria-live="polite"
      onBlur={() => setAsking(false)}
      onClick={({ detail: clicks }) => {
        if (clicks > 1) return;
        if (asking) onConfirm();
        setAsking(!asking);
      }}
    >
      {asking ? question : children}
    </button>
  );
}
