/** Puts Swagger UI and its licences beside the page that loads it, so that `/docs` makes no outside request. */
import { copyFileSync } from "node:fs";

const FILES = ["swagger-ui.css", "swagger-ui-bundle.js", "swagger-ui-bundle.js.LICENSE.txt", "LICENSE", "NOTICE"];

for (const file of FILES) {
  copyFileSync(
    new URL(import.meta.resolve(`swagger-ui-dist/${file}`)),
    new URL(`../dist/web/docs/${file}`, import.meta.url),
  );
}
