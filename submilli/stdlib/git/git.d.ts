// Git repositories in the program's files: history, staging, commits, branches and HTTPS fetch.

/**
 * Paths in a repository are literal and relative to it. A revision is `HEAD`, a branch, a tag, a
 * full ref or a full commit ID, without `~` or `^`. A call that throws has changed nothing.
 */
export class Repository {
  /** The same as `Repository.open`. */
  constructor(path: string);
  /** Open the repository whose `.git` directory is directly in `path`. */
  static open(path: string): Repository;
  /**
   * Make a repository, and its directory if need be. The branch defaults to `main`.
   * @capability git.init { path }
   */
  static init(path: string, options?: null | { branch?: string }): Repository;
  /**
   * Clone an HTTPS remote into a new or empty directory. With `branch`, only that one is fetched.
   * @capability git.clone { path, remote: $url, remoteName: "origin", branch: string }
   */
  static clone(url: string, path: string, options?: null | { branch?: string }): Repository;
  /**
   * The files that differ, by path. `staged` (HEAD to index) and `unstaged` (index to working tree)
   * are `"added"`, `"modified"`, `"deleted"` or `"unchanged"`; `staged` may be `"conflicted"`.
   * `branch` is `null` when HEAD is detached.
   */
  status(): { branch: string | null; clean: boolean;
    entries: { path: string; staged: string; unstaged: string; untracked: boolean }[] };
  /** History from HEAD, newest first. `limit` is 1 to 1000, by default 50. */
  log(options?: null | { limit?: number; offset?: number }): { nextOffset: number | null;
    commits: { id: string; message: string; authorName: string; authorEmail: string }[] };
  /**
   * A patch in Git's format. `mode` is `"working"` (the default: index to working tree, without
   * untracked files), `"staged"` (HEAD to index) or `"refs"` (revision `from` to revision `to`).
   */
  diff(options?: null | { mode?: string; from?: string; to?: string }):
    { patch: string; binaryPaths: string[] };
  /** A file's bytes at a revision. */
  show(ref: string, path: string): Uint8Array;
  /** The local branches. */
  branches(): { name: string; id: string; current: boolean }[];
  remotes(): { name: string; url: string }[];
  /** Stage files and directories, deletions included. `["."]` stages the whole working tree. */
  add(paths: string[]): void;
  /**
   * Commit what is staged to the current branch, and return the commit's ID.
   * @capability git.commit { path: string, branch: string }
   */
  commit(message: string): string;
  /** Make a new branch at the revision `start`, by default HEAD. It does not switch to it. */
  createBranch(name: string, start?: string): void;
  /** Switch to a local branch. No file may be changed, untracked or ignored. */
  switchBranch(name: string): void;
  /** Add an HTTPS remote under a new name. */
  addRemote(name: string, url: string): void;
  /** Change the HTTPS URL of an existing remote. */
  setRemoteUrl(name: string, url: string): void;
  /**
   * Update `refs/remotes/<remote>/<branch>`. The defaults are `origin` and every branch.
   * @capability git.fetch { path: string, remoteName: $remote, remote: string, branch: string }
   */
  fetch(remote?: string, branch?: string): { branches: string[] };
  /**
   * Fetch one branch and fast-forward the current branch to it, in a clean working tree.
   * The defaults are `origin` and the current branch's name. Returns commit IDs.
   * @capability git.fetch { path: string, remoteName: $remote, remote: string, branch: string }
   */
  pull(remote?: string, branch?: string): { previous: string; current: string };
}
