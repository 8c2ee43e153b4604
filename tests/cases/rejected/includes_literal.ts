const LEVELS = ["info", "warn"] as const;
function valid(s: string) {
  return LEVELS.includes(s);
}
function main() { return valid("x"); }
