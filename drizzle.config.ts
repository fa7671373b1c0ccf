import { defineConfig } from "drizzle-kit";

// After a change to the schema, `npx drizzle-kit generate --name WHAT` writes the next migration.
export default defineConfig({ dialect: "sqlite", schema: "./src/store/schema.ts", out: "./migrations" });
