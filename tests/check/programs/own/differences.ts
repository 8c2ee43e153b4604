import * as fs from "submilli:fs";
import http, { delete, type Response } from "submilli:http";
import * as llm from "submilli:llm";
import * as secrets from "submilli:secrets";
import * as session from "submilli:session";
import { readTxt } from "submilli:fs"; // error: unknown-export
import lodash, { chunk } from "lodash"; // error: import-refused
import { Temporal } from "temporal";

const counts = new Map<string, number>();
function imports() {
  const reply: Response = delete("https://a.test");
  const same: http.Response = http.get("https://a.test");
  same.json().id; // error: unknown-value
  chunk(lodash.anything, (each) => each);
  Temporal.Now.instant();
}
function wrongAbsentValue() {
  if (counts.get("a") === null) return; // error: wrong-absent-value
  if (secrets.get("a") !== undefined) return; // error: wrong-absent-value
}
function bothAbsentValues(v: string | undefined, w: string | null) {
  if (v === null || v === undefined) return;
  if (typeof w === "undefined" || w === undefined || w == null) return;
}
function readByIndex(row: Record<string, string | null>, cells: (string | null)[]) {
  const cell = cells[0];
  const [first] = cells;
  const { name } = row;
  return [row.a === undefined, cell === undefined, first === undefined, name === undefined];
}
function narrowedBefore() {
  let v: string | null | undefined = null;
  if (counts.size) v = "a";
  return v === undefined;
}
function caught() {
  try {} catch (e) { e.name.length + e.message.length; }
  try {} catch (e) { e.stack; } // error: unknown-value
  try {} catch (e: PermissionDeniedError) { e.capability; } catch (e: Error) { e.stack; } catch {}
  try {} catch (e: Error) {} catch (e: TypeError) {} // error: catch-covered
  try {} catch (e: string) {} // error: catch-type
}
function readOnlyGlobals() {
  JSON.stringify = () => ""; // error: read-only
  (Math as any).PI = 3; // error: read-only
  fs.readText = () => ""; // error: read-only
  delete console.log; // error: read-only
  Map = Map; // error: constant
  const own = { JSON };
  own.JSON = JSON;
}
function typeArguments<T>() {
  interface Tree { children: Tree[] }
  llm.call("m", "p").text?.length;
  const text: string = llm.call("m", "p"); // error: mismatch
  llm.call<{ n: number }>("m", "p").n.toFixed();
  llm.call<Tree>("m", "p"); // error: not-data
  llm.call<{ when: Date }>("m", "p"); // error: not-data
  llm.call<{ n: unknown }>("m", "p"); // error: not-data
  llm.call<T>("m", "p"); // error: not-data
  llm.call<string>("m", "p", "{}"); // error: schema-twice
  llm.batch<string>("m", ["p"]); // error: not-data
  session.get<Tree | null>("k")?.children;
  session.get<Set<string>>("k"); // error: not-data
  session.get<{ run(): void }>("k"); // error: not-data
}
function acceptedThoughTscRefuses(n: number) {
  const out = [];
  [1].forEach((each) => out.push(each));
  return n ? acceptedThoughTscRefuses(n - 1) + out.length : 0;
}
type Row = Cell | string; // error: circular-type
type Cell = Row | number;
function main() {}
interface Hen extends Egg {}
interface Egg extends Hen {} // error: circular-type
const hen: Hen = [];
