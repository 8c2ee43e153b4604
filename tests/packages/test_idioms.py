"""A project written the way that published Packages are builds without a warning, and works."""

from tests.commands import do
from tests.packages.projects import create, project
from tests.servers import Reply, Server

LIB = """\
import { check } from "submilli:security";
import { delete, get, Response } from "submilli:http";
import { Temporal } from "temporal";
import { ApiError, NotFound } from "./errors";
import pages from "./pages";
import { base } from "./config";
export { ApiError, NotFound } from "./errors";

/** What to look for. */
export interface Request { team: string; labels?: string[]; limit?: number }
/** One page. */
export interface Page<T> { items: T[]; next?: string }
/** Something that closes. */
export interface Closer { close(): void }

/**
 * List a team's issues.
 * @param request What to look for.
 * @param from The first page.
 * @returns Their titles.
 * @capability tracker/issues.list { team: $request.team, labels: string[], limit: number }
 */
export function fetch(request: Request, from: number = 0): Page<string> {
    const { team: of, limit = 10, labels: given } = request;
    const labels: string[] = [];
    for (const label of given ?? []) labels.push(label);
    check("tracker/issues.list", { team: of, labels, limit });
    return pages.read(expect(get(base + "/teams/" + encodeURIComponent(of) + "?from=" + from)));
}

/** One issue. */
export class Issue implements Closer {
    private seen = Temporal.Now.instant();
    /**
     * Name an issue.
     * @param id Its key.
     */
    constructor(private id: string) {}
    /** Its key. */
    get key(): string { return this.id; }
    /**
     * Close it.
     * @capability tracker/issues.close { id: string }
     */
    close(): void {
        const id = this.id;
        check("tracker/issues.close", { id });
        const headers = new Map([["x-id", new TextEncoder().encode(id).toHex()]]);
        expect(delete(`${base}/issues/${id}`, headers));
    }
}

function expect(response: Response): Response {
    if (response.status === 404) throw new NotFound("no such thing", 404);
    if (!response.ok) throw new ApiError(response.statusText, response.status);
    return response;
}
"""
ERRORS = """\
/** The API refused. */
export class ApiError extends Error {
    status: number;
    constructor(message: string, status: number) {
        super(message);
        this.name = "ApiError";
        this.status = status;
    }
}
/** It is not there. */
export class NotFound extends ApiError {}
"""
PAGES = """\
import { Response } from "submilli:http";
interface Page<T> { items: T[]; next?: string }
export function read(response: Response): Page<string> {
    try { return response.json() as Page<string>; }
    catch (e) { throw new Error("bad: " + e.message); }
}
"""
TEST = """\
import { expectException, label } from "submilli:test";
import tracker, { ApiError, Issue, NotFound } from "@a/tracker";

function main(): void {
    label("a page is read");
    assert(tracker.fetch({ team: "core", labels: ["bug"] }).items[0] === "first", "its title");
    label("a reply of another shape is refused");
    assert(expectException(() => tracker.fetch({ team: "odd" })).message.includes("bad"), "cast");
    label("errors keep their classes");
    let status = 0;
    try { new Issue("A-1").close(); }
    catch (e: RangeError) { status = -1; }
    catch (e: ApiError) { status = e instanceof NotFound ? e.status : -2; }
    assert(status === 404, "the subclass is caught");
}
"""


def answer(request):
    if request.method == "DELETE":
        return Reply(status=404)
    return Reply(
        {"items": ["first"], "extra": 1} | ({"next": None} if "odd" in request.path else {})
    )


def test_a_typical_package(store):
    create(project({"@a/tracker": LIB}))
    create(
        {
            "tracker/src/errors.ts": ERRORS,
            "tracker/src/pages.ts": PAGES,
            "tracker/src/config.ts": "export declare const base: string;",
            "tracker/tests/network.test.ts": TEST,
        }
    )
    with Server(answer, tls=False) as api:
        base = api.url_for("127.0.0.1")
        result = do(f"build test --deny-warnings --allow-localhost --config base={base}")
    assert result.stdout.endswith("3 passed, 0 failed across 1 files\n")
