import type { ComponentChildren } from "preact";

interface Props {
  error: Error | undefined;
  /** What the failure means for the person's work. */
  children?: ComponentChildren;
  onRetry?(): void;
}

export function Problem({ error, children, onRetry }: Props) {
  if (!error) return null;
  return (
    <div class="notice problem" role="alert">
      <p>
        {error.message} {children}
      </p>
      {onRetry && (
        <button type="button" onClick={onRetry}>
          Try again
        </button>
      )}
    </div>
  );
}
