import { defineConfig } from "drizzle-kit";

// After a change to the schema, `npx drizzle-kit generate --name WHAT` writes the next migration.
// Then raise FORMAT_VERSION in src/store/connection.ts, and add a database to fixtures/stored.
export default defineConfig({ dialect: "sqlite", schema: "./src/store/schema.ts", out: "./migrations" });
