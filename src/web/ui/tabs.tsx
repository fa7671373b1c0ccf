import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  label: string;
  /** The `href` of the one that is open. */
  current: string;
  tabs: { href: string; title: string; badge?: string }[];
  look: "tabs" | "pills" | "list";
}

export function Tabs({ label, current, tabs, look }: Props) {
  const nav = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    nav.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [current]);
  return (
    <nav ref={nav} class={`links ${look}`} aria-label={label}>
      {tabs.map(({ href, title, badge }) => (
        <a key={href} href={href} aria-current={href === current ? "page" : undefined}>
          <span>{title}</span> {badge && <span class="badge">{badge}</span>}
        </a>
      ))}
    </nav>
  );
}
