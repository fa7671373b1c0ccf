import { defineConfig } from "vitest/config";

// These need another program (Perl, Java and Python; Chromium; nats-server; the registry), so each has its own script.
const withOtherPrograms = ["engines", "browser", "cluster", "install"];

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: "unit",
          include: ["src/**/*.test.ts", "test/**/*.test.ts"],
          exclude: withOtherPrograms.map((name) => `test/${name}/**`),
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      ...withOtherPrograms.map((name) => ({
        test: { name, include: [`test/${name}/**/*.test.ts`], testTimeout: 900_000, hookTimeout: 900_000 },
      })),
    ],
  },
});
