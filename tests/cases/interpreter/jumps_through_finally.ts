type Way = "fall" | "break" | "continue" | "outer" | "return" | "throw";
const ways: Way[] = ["fall", "break", "continue", "outer", "return", "throw"];

function walk(inTry: Way, inCatch: Way, inFinally: Way, log: string[]): string {
  outer: for (const i of [1, 2]) {
    for (let j = 0; j < 2; j++) {
      try {
        log.push("t");
        if (inTry === "break") break;
        if (inTry === "continue") continue;
        if (inTry === "outer") continue outer;
        if (inTry === "return") return "T";
        if (inTry === "throw") throw new Error("t");
      } catch {
        log.push("c");
        switch (inCatch) {
          case "break": break outer;
          case "continue": continue;
          case "outer": continue outer;
          case "return": return "C";
          case "throw": throw new Error("c");
        }
      } finally {
        log.push("f");
        if (inFinally === "break") break;
        else if (inFinally === "continue") continue;
        else if (inFinally === "outer") continue outer;
        else if (inFinally === "return") return "F";
        else if (inFinally === "throw") throw new Error("f");
      }
      log.push(`${i}${j}`);
    }
    log.push("/");
  }
  return "end";
}

function main() {
  const lines: string[] = [];
  for (const a of ways) for (const b of a === "throw" ? ways : ["fall" as Way]) for (const c of ways) {
    const log: string[] = [];
    try { log.push(walk(a, b, c, log)); } catch (e) { log.push("!" + (e as Error).message); }
    lines.push(log.join(""));
  }
  return lines.join("\n");
}
