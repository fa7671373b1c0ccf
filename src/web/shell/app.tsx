import { useState } from "preact/hooks";
import { service } from "../api/client.ts";
import { tokenEvents } from "../api/request.ts";
import type { CollectionSummary } from "../api/types.ts";
import { useListener } from "../hooks/use-listener.ts";
import { useResource } from "../hooks/use-resource.ts";
import { useRoute } from "../hooks/use-route.ts";
import { Loaded } from "../ui/loaded.tsx";
import { TokenDialog } from "./token-dialog.tsx";
import { LAST_COLLECTION_KEY, Workbench } from "./workbench.tsx";

async function loadSession() {
  const [{ access }, { collections }] = await Promise.all([service.access(), service.collections()]);
  return { access, collections };
}

/** The one from the last visit, or else a starter, so that a first visit has something to show. */
function firstToOpen(collections: CollectionSummary[]): string {
  const last = localStorage.getItem(LAST_COLLECTION_KEY);
  const found =
    collections.find(({ name }) => name === last) ?? collections.find(({ name, starter }) => name === starter);
  return (found ?? collections[0]).name;
}

export function App() {
  const [named, ...path] = useRoute();
  const session = useResource(loadSession, [named]);
  const [needsToken, setNeedsToken] = useState(false);
  useListener(tokenEvents, "refused", () => setNeedsToken(true));

  const { data } = session;
  const name = data && (named || firstToOpen(data.collections));
  return (
    <>
      {data && name ? (
        <Workbench key={name} name={name} path={path} {...data} onCollectionsChange={session.reload} />
      ) : (
        <main>
          {!needsToken && (
            <Loaded resource={session} what="fragtag">
              {() => null}
            </Loaded>
          )}
        </main>
      )}
      {needsToken && (
        <TokenDialog
          onClose={() => setNeedsToken(false)}
          onAccepted={() => session.reload().then(() => setNeedsToken(false))}
        />
      )}
    </>
  );
}
