import { addressExamples } from "./address-examples.ts";

export const examples = () => addressExamples("address-uk", "GB");
