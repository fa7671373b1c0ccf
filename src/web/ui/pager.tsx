import { Button } from "./button.tsx";
import { number } from "./format.ts";

export const PAGE_SIZE = 20;

interface Props {
  offset: number;
  total: number;
  onChange(offset: number): void;
}

export function Pager({ offset, total, onChange }: Props) {
  if (total <= PAGE_SIZE && offset === 0) return null;
  const end = Math.min(total, offset + PAGE_SIZE);
  const turnTo = (next: number) => {
    onChange(next);
    scrollTo({ top: 0 });
  };
  return (
    <nav class="row spread" aria-label="Pages">
      <Button disabled={offset === 0} onClick={() => turnTo(offset - PAGE_SIZE)}>
        Previous
      </Button>
      <span class="muted">
        {number(Math.min(offset + 1, end))}–{number(end)} of {number(total)}
      </span>
      <Button disabled={end === total} onClick={() => turnTo(end)}>
        Next
      </Button>
    </nav>
  );
}
