import { useLayoutEffect, useState } from "preact/hooks";
import { Button } from "../ui/button.tsx";

const THEME_KEY = "fragtag.theme";

/** The page follows the system until the person chooses otherwise, and again once they switch back. */
export function ThemeButton() {
  const [chosen, setChosen] = useState(localStorage.getItem(THEME_KEY) ?? "");
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = chosen;
    localStorage.setItem(THEME_KEY, chosen);
  }, [chosen]);

  function flip() {
    const opposite = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
    setChosen(chosen === opposite ? "" : opposite);
  }

  return (
    <Button kind="quiet" label="Switch between light and dark" onClick={flip}>
      <span class="half-moon" />
    </Button>
  );
}
