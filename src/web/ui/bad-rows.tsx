import type { BadRow } from "../api/types.ts";
import { count } from "./format.ts";

export const BAD_ROWS_SHOWN = 5;

export function BadRows({ total, rows }: { total: number; rows: BadRow[] }) {
  if (total === 0) return null;
  return (
    <div class="notice warning">
      <div>
        <p>{count(total, "row")} could not be used:</p>
        <ul>
          {rows.slice(0, BAD_ROWS_SHOWN).map(({ line, error }) => (
            <li key={line}>
              Line {line}: {error}
            </li>
          ))}
        </ul>
      </div>
    </div>
  );
}
