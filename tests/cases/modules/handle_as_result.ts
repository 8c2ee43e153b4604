import { writer } from "submilli:fs";

function main() {
  return { out: writer("/out.txt") };
}
