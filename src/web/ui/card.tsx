import type { ComponentChildren } from "preact";

interface Props {
  title: string;
  /** Stands at the right of the title. */
  extra?: ComponentChildren;
  children: ComponentChildren;
}

export function Card({ title, extra, children }: Props) {
  return (
    <section class="card" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {extra}
      </header>
      {children}
    </section>
  );
}
