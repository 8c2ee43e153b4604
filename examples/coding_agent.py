"""Clone, search, edit and commit, on a branch of the agent's own. Needs `trustme` and `git`."""

import loopback

import submilli

PROJECT = {
    "client.py": "def fetch_usr(id):\n    return {'id': id}\n",
    "app.py": "from client import fetch_usr\n\nprint(fetch_usr(1))\n",
    "LICENSE": "All rights reserved.\n",
}

blueprint = submilli.Blueprint.parse("""
name: coder
vfs: per_session
variables: {remote: {required: true}}
git:
  identity: {name: Coding Agent, email: agent@example.com}
permissions:
  main:
  - {capability: git.clone, filter: 'remote == ${vars.remote}', action: allow}
  - {capability: git.commit, filter: branch glob "agent/*", action: allow}
  - {capability: fs.write, filter: path glob "/repo/*.py", action: allow}
  - {capability: fs.read, action: allow}
  - {capability: fs.list, action: allow}
  - {capability: fs.stat, action: allow}
""")

# A model looks first, and then changes what it found. The session keeps the files in between.
LOOK = r"""
import * as code from "submilli:code";
import { Repository } from "submilli:git";

function main() {
  Repository.clone("REMOTE", "/repo");
  const { matches } = code.search("\\bfetch_usr\\b", { path: "/repo" });
  return matches.map(({ path, line, text }) => `${path}:${line}: ${text}`).join("\n");
}
"""

CHANGE = """
import * as code from "submilli:code";
import { Repository } from "submilli:git";

function main() {
  const repo = Repository.open("/repo");
  repo.createBranch("agent/rename");
  repo.switchBranch("agent/rename");
  for (const path of code.search("fetch_usr", { path: "/repo", mode: "files" }).files) {
    const edit = code.edit(path, "fetch_usr", "fetch_user", true);
    if (!edit.success) throw new Error(edit.diagnostics[0].message);
  }
  repo.add(["."]);
  const id = repo.commit("Rename fetch_usr to fetch_user");
  return repo.diff({ mode: "refs", from: "main", to: id }).patch;
}
"""

with loopback.serve(PROJECT) as (url, network):
    remote = f"{url}/.git"
    runtime = submilli.Runtime(blueprint, network=network)
    with runtime.session(variables={"remote": remote}) as session:
        for program in (LOOK.replace("REMOTE", remote), CHANGE):
            print(session.run(program).for_model())
