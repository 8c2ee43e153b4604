let made = 0;

function chunk(): string {
  return "x".repeat(100_000) + made++;
}

import * as http from "submilli:http";

function denied(path: string): unknown {
  try {
    return http.get("http://127.0.0.1:1/" + path);
  } catch (error) {
    return error;
  }
}

function main() {
  const kept: unknown[] = [];
  for (let i = 0; ; i++) kept.push(denied(chunk().slice(-4000)));
}
