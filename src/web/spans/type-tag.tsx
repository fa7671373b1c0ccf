import { useCollection } from "../hooks/use-collection.ts";

/** Twelve turns of about 150° visit twelve evenly spaced hues, each far from the last. The next twelve fall between. */
const TURN = 151;
const FIRST_HUE = 275;

/** The style that gives a type its colour. One that is not saved yet gets its own from its name. */
export function useColours(): (type: string) => { "--hue": number } {
  const { types } = useCollection();
  return (type) => {
    const known = types.indexOf(type);
    const turns = known >= 0 ? known : [...type].reduce((sum, letter) => sum + letter.charCodeAt(0), 0);
    return { "--hue": (FIRST_HUE + turns * TURN) % 360 };
  };
}

export function TypeTag({ type }: { type: string }) {
  return (
    <span class="type-tag tinted" style={useColours()(type)}>
      {type}
    </span>
  );
}
