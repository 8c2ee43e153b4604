import * as secrets from "submilli:secrets";

function main() {
  const kept: unknown[] = [];
  while (true) {
    try {
      secrets.get("KEY");
    } catch (error) {
      kept.push(error);
    }
  }
}
