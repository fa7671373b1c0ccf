import { PACKAGE_ROOT } from "../package-root.ts";

export const GRAMMARS = new URL("grammars/", PACKAGE_ROOT);
export const COMPILED_DATA = new URL("dist/data/", PACKAGE_ROOT);
