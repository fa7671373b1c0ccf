import { percent } from "./format.ts";

/** A share from 0 to 1 as a bar, beside the figure that says it. */
export function Meter({ value, children }: { value: number; children: string }) {
  return (
    <span class="meter">
      <span class="bar" style={{ "--share": value }} />
      {children}
    </span>
  );
}

/** Of a text's whole tagging. */
export function Confidence({ value }: { value: number }) {
  return <Meter value={value}>{`${percent(value)} sure`}</Meter>;
}
