import { Button } from "../ui/button.tsx";
import { Card } from "../ui/card.tsx";

interface Props {
  text: string;
  samples: string[];
  onChange(text: string): void;
}

export function TextCard({ text, samples, onChange }: Props) {
  const nextSample = samples.length > 0 && (
    <Button kind="quiet" onClick={() => onChange(samples[(samples.indexOf(text) + 1) % samples.length])}>
      Another sample
    </Button>
  );
  return (
    <Card title="Text" extra={nextSample}>
      <textarea
        class="large"
        aria-label="Text to tag"
        placeholder="Type or paste a text"
        rows={3}
        dir="auto"
        spellcheck={false}
        value={text}
        onInput={(event) => onChange(event.currentTarget.value)}
        // Leaving the box wakes the page's keys.
        onKeyDown={(event) => event.key === "Escape" && event.currentTarget.blur()}
      />
    </Card>
  );
}
