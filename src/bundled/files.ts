// These hold from src/ and from dist/ alike, as both are one folder below the package's root.
export const GRAMMARS = new URL("../../grammars/", import.meta.url);
export const COMPILED_DATA = new URL("../../dist/data/", import.meta.url);
