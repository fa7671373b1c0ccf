import { useState } from "preact/hooks";
import type { PrintedRegex } from "../../regex/result.ts";
import { Button } from "../ui/button.tsx";

/** A pattern to copy, with the flags and the group that it needs. */
export function Pattern({ regex: { pattern, flags, group } }: { regex: PrintedRegex }) {
  const [news, setNews] = useState("");

  async function copy() {
    try {
      await navigator.clipboard.writeText(pattern);
      setNews("Copied.");
    } catch {
      // Browsers offer the clipboard only on localhost or over HTTPS.
      setNews("The browser refused. Click the pattern to select it, and copy it yourself.");
    }
  }

  return (
    <div>
      <div class="pattern">
        <code>{pattern}</code>
        <Button onClick={copy}>Copy</Button>
      </div>
      <small>
        {flags ? (
          <>
            Use the flags <code>{flags}</code>.
          </>
        ) : (
          "It needs no flags."
        )}{" "}
        The extraction is {group === 0 ? "the whole match" : `group ${group}`}. <strong role="status">{news}</strong>
      </small>
    </div>
  );
}
