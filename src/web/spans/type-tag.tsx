import { useCollection } from "../hooks/use-collection.ts";

/** Turning by this angle keeps each hue far from those before it. */
const GOLDEN_ANGLE = 137.5;
const FIRST_HUE = 275;

/** The style that gives a type its colour. One that is not saved yet gets its own from its name. */
export function useColours(): (type: string) => { "--hue": number } {
  const { types } = useCollection();
  return (type) => {
    const known = types.indexOf(type);
    const turns = known >= 0 ? known : [...type].reduce((sum, letter) => sum + letter.charCodeAt(0), 0);
    return { "--hue": (FIRST_HUE + turns * GOLDEN_ANGLE) % 360 };
  };
}

export function TypeTag({ type }: { type: string }) {
  return (
    <span class="type-tag tinted" style={useColours()(type)}>
      {type}
    </span>
  );
}
