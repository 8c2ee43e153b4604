// Reads one program a line, as a JSON string, and answers each with its outcome.
import { stripTypeScriptTypes } from "node:module";
import { createInterface } from "node:readline";
import { format } from "node:util";
import { runInThisContext } from "node:vm";

function outcome(source) {
  const lines = [];
  // Text leaves a run well-formed.
  const log = (...values) => void lines.push(...format(...values).toWellFormed().split("\n"));
  globalThis.recorder = { log, info: log, warn: log, error: log, debug: log };
  try {
    const script = stripTypeScriptTypes(source, { mode: "transform" });
    const wrapped = `((console) => { "use strict"; ${script}\nreturn main(); })(recorder)`;
    const value = runInThisContext(wrapped, { timeout: 10_000 });
    if (value === undefined) return [...lines, "returned nothing"];
    const text = typeof value === "object" ? JSON.stringify(value) : String(value);
    return [...lines, `returned ${text.toWellFormed()}`];
  } catch (error) {
    return [...lines, `threw ${error instanceof Error ? error.name : "a value"}`];
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(outcome(JSON.parse(line))));
}
