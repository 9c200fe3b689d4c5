import { existsSync } from "node:fs";
import path from "node:path";

const programNames = ["chromium", "chromium-browser", "google-chrome"];

export function findChromium(): string {
  const directories = (process.env.PATH ?? "").split(path.delimiter);
  const candidates = programNames.flatMap((name) =>
    directories.map((directory) => path.join(directory, name)),
  );
  const program = process.env.CHROMIUM || candidates.find(existsSync);
  if (!program)
    throw new Error("The browser tests need Chromium: put it on PATH, or set CHROMIUM to its path.");
  return program;
}
