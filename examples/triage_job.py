"""Download a CSV, have a model classify its rows, and write a report. Needs `trustme`, and no key.

The model is a Python function. For a real one, declare it under `llm` in the Blueprint.
"""

import loopback

import submilli

TICKETS = """\
id,text
101,"Checkout is down, and nobody can pay"
102,I was charged twice
103,"The ""Save"" button is the wrong colour"
104,Login is down
"""

blueprint = submilli.Blueprint.parse("""
name: triage
vfs: per_session
permissions:
  main:
  - capability: http.download
    filter: host == "127.0.0.1" and url_path == "/tickets.csv"
    action: allow
  - capability: fs.write
    filter: path == "/tickets.csv" or path == "/report.md"
    action: allow
  - capability: fs.read
    action: allow
  - capability: llm.call
    filter: prompt_count <= 100
    action: allow
""")

PROGRAM = r"""
import * as fs from "submilli:fs";
import * as http from "submilli:http";
import * as llm from "submilli:llm";

interface Triage {
  /** "high" only if customers cannot work. */
  urgency: "high" | "low";
}

function parseCsv(text: string): string[][] {
  return (text.match(/(?:"[^"]*"|[^"\r\n])+/g) ?? []).map((record) =>
    [...`,${record}`.matchAll(/,(?:"((?:[^"]|"")*)"|([^,]*))/g)]
      .map(([, quoted, bare]) => quoted?.replaceAll('""', '"') ?? bare));
}

function main() {
  const { status } = http.download("SERVER/tickets.csv", "/tickets.csv");
  if (status !== 200) throw new Error(`The download failed with ${status}`);
  const [, ...rows] = parseCsv(fs.readText("/tickets.csv")!);

  const prompts = rows.map(([, text]) => `How urgent is this ticket?\n${text}`);
  const verdicts = llm.batch<Triage[]>("classifier", prompts);

  const groups = Map.groupBy(rows, (_, index) => verdicts[index].urgency);
  const sections = [...groups].map(([urgency, tickets]) =>
    [`## ${urgency}`, ...tickets.map(([id, text]) => `- ${id}: ${text}`)].join("\n"));
  fs.writeText("/report.md", sections.join("\n\n"));
}
"""


def classifier(request: submilli.ModelRequest) -> dict[str, str]:
    return {"urgency": "high" if "is down" in request.prompt else "low"}


with loopback.serve({"tickets.csv": TICKETS}) as (url, network):
    runtime = submilli.Runtime(blueprint, network=network, models={"classifier": classifier})
    with runtime.session() as session:
        session.run(PROGRAM.replace("SERVER", url)).raise_for_error()
        print(session.files.read_text("/report.md"))
