import type { ComponentChildren } from "preact";
import type { Resource } from "../hooks/use-resource.ts";
import { Problem } from "./problem.tsx";

interface Props<Data> {
  resource: Resource<Data>;
  /** Follows "Loading". */
  what: string;
  children(data: Data): ComponentChildren;
}

/** A resource's data, or else that it is loading or why it failed. */
export function Loaded<Data>({ resource: { data, error, reload }, what, children }: Props<Data>) {
  if (error) return <Problem error={error} onRetry={reload} />;
  if (data === undefined) return <Loading>Loading {what}…</Loading>;
  return <>{children(data)}</>;
}

export function Loading({ children }: { children: ComponentChildren }) {
  return (
    <p class="loading" role="status">
      {children}
    </p>
  );
}
