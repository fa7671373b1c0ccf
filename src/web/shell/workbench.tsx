import { useEffect, useMemo } from "preact/hooks";
import { collectionApi } from "../api/client.ts";
import { isNotFound } from "../api/request.ts";
import type { Access, CollectionSummary } from "../api/types.ts";
import { GrammarsScreen } from "../grammars/grammars-screen.tsx";
import { CollectionContext } from "../hooks/use-collection.ts";
import { useListener } from "../hooks/use-listener.ts";
import { useResource } from "../hooks/use-resource.ts";
import { hrefTo } from "../hooks/use-route.ts";
import { RegexScreen } from "../regex/regex-screen.tsx";
import { ReviewScreen } from "../review/review-screen.tsx";
import { TryScreen } from "../try/try-screen.tsx";
import { Empty } from "../ui/empty.tsx";
import { number } from "../ui/format.ts";
import { Loading } from "../ui/loaded.tsx";
import { Problem } from "../ui/problem.tsx";
import { Tabs } from "../ui/tabs.tsx";
import { CollectionPicker } from "./collection-picker.tsx";
import { Tools } from "./tools.tsx";

export const LAST_COLLECTION_KEY = "fragtag.collection";
const REBUILD_POLL_MS = 300;

const SCREENS = [
  { id: "try", title: "Try", Screen: TryScreen },
  { id: "review", title: "Review", Screen: ReviewScreen },
  { id: "grammars", title: "Grammars", Screen: GrammarsScreen },
  { id: "regex", title: "Regex", Screen: RegexScreen },
];

interface Props {
  name: string;
  /** The screen, and then what it shows. */
  path: string[];
  access: Access;
  collections: CollectionSummary[];
  onCollectionsChange(): Promise<void>;
}

/** The page around one collection. */
export function Workbench({ name, path, access, collections, onCollectionsChange }: Props) {
  const api = useMemo(() => collectionApi(name), [name]);
  const { data: info, error, reload: refresh } = useResource(api.info, []);
  const { id: screen, title, Screen } = SCREENS.find(({ id }) => id === path[0]) ?? SCREENS[0];
  const canWrite = access === "write";

  // The command line, or another person, may have changed the collection meanwhile.
  useListener(window, "focus", refresh);
  useEffect(() => {
    const timer = info?.rebuilding ? setTimeout(refresh, REBUILD_POLL_MS) : undefined;
    return () => clearTimeout(timer);
  }, [info]);
  useEffect(() => {
    document.title = `${title} · ${name} · fragtag`;
    localStorage.setItem(LAST_COLLECTION_KEY, name);
  }, [title, name]);

  const open = info && {
    info,
    types: info.types.map(({ type }) => type),
    revision: `${info.version} ${info.rebuilding}`,
    api,
    canWrite,
    refresh,
  };
  const tabs = SCREENS.map(({ id, title }) => ({
    href: hrefTo(name, id),
    title,
    badge: id === "review" && info?.queued ? number(info.queued) : undefined,
  }));

  return (
    <CollectionContext.Provider value={open}>
      <header class="top">
        <h1>
          <img src="/icon.svg" alt="" width="26" height="26" />
          <span>fragtag</span>
        </h1>
        <CollectionPicker {...{ name, screen, collections, canWrite }} onChange={onCollectionsChange} />
        <Tabs look="tabs" label="Screens" tabs={tabs} current={hrefTo(name, screen)} />
        <Tools canWrite={canWrite} />
      </header>
      <main>
        {isNotFound(error) ? (
          <Empty title={`There is no collection “${name}”`}>Choose another above, or create it with New.</Empty>
        ) : (
          <>
            <Problem error={error} onRetry={refresh} />
            {open ? <Screen path={path.slice(1)} /> : !error && <Loading>Opening {name}…</Loading>}
          </>
        )}
      </main>
    </CollectionContext.Provider>
  );
}
