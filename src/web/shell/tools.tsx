import { useState } from "preact/hooks";
import { token } from "../api/request.ts";
import { useKeys } from "../hooks/use-keys.ts";
import { Button } from "../ui/button.tsx";
import { KeysDialog } from "./keys-dialog.tsx";
import { ThemeButton } from "./theme-button.tsx";

function signOut() {
  token.clear();
  location.reload();
}

export function Tools({ canWrite }: { canWrite: boolean }) {
  const [showsKeys, setShowsKeys] = useState(false);
  useKeys({ "?": () => setShowsKeys(true) });
  return (
    <div class="tools">
      {!canWrite && <span class="badge">Read-only</span>}
      <span class="with-keyboard">
        <Button kind="quiet" shortcut="?" onClick={() => setShowsKeys(true)}>
          Keys
        </Button>
      </span>
      <a class="button quiet" href="/docs">
        API
      </a>
      {token.get() && (
        <Button kind="quiet" onClick={signOut}>
          Sign out
        </Button>
      )}
      <ThemeButton />
      {showsKeys && <KeysDialog onClose={() => setShowsKeys(false)} />}
    </div>
  );
}
