let made = 0;

function chunk(): string {
  return "x".repeat(100_000) + made++;
}

import { remember } from "@acme/notes";

function main() {
  while (true) remember(chunk());
}
