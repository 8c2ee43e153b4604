"""Network costs against HTTPS servers on loopback: `python -m benchmarks.network`."""

import resource
import statistics
import sys
import time

import httpx

import submilli
from tests.servers import LOCAL, Reply, Server

ROUNDS = 7
MEGABYTE = 2**20


def seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def runner(session, module, body):
    source = f'import * as {module} from "submilli:{module}";\nfunction main() {{ {body} }}'

    def run():
        result = session.run(source)
        result.raise_for_error()
        return result

    return run


def open_session(capabilities, **keys):
    rules = [{"capability": name, "action": "allow"} for name in capabilities]
    blueprint = submilli.Blueprint.from_dict({"name": "b", "permissions": {"main": rules}, **keys})
    return submilli.Runtime(blueprint, network=LOCAL).session()


def sequential_gets(count=200):
    with (
        Server(lambda request: Reply({"items": list(range(200))})) as server,
        open_session(["http.get"]) as session,
        httpx.Client(verify=LOCAL.tls_context, trust_env=False) as client,
    ):
        url = server.url_for("127.0.0.1")
        ours = runner(session, "http", f'for (let i = 0; i < {count}; i++) http.get("{url}").body;')

        def plain():
            return [client.get(url).text for _ in range(count)]

        ratio = statistics.median(seconds(ours) / seconds(plain) for _ in range(ROUNDS))
    print(f"{count} sequential http.get calls: {ratio:.2f}x the time of a plain httpx.Client")


def batch(prompts=16, latency=0.1):
    def answer(request):
        time.sleep(latency)
        choice = {"message": {"content": "ok"}, "finish_reason": "stop"}
        return Reply({"choices": [choice], "usage": {"prompt_tokens": 1, "completion_tokens": 1}})

    with Server(answer) as server:
        provider = {"type": "openai-compatible", "base_url": server.url}
        llm = {"providers": {"p": provider}, "models": {"m": {"provider": "p"}}}
        with open_session(["llm.call"], llm=llm) as session:
            body = f'assert(llm.batch("m", {["a"] * prompts}).every(done => done.ok));'
            ours = runner(session, "llm", body)
            trips = statistics.median(seconds(ours) for _ in range(ROUNDS)) / latency
    print(f"a batch of {prompts} prompts: {trips:.1f} round trips of {latency * 1000:.0f} ms")


def download(megabytes=300):
    def resident_megabytes():
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        return peak / (MEGABYTE if sys.platform == "darwin" else 1024)

    with (
        Server(lambda request: Reply(bytes(MEGABYTE) for _ in range(megabytes))) as server,
        open_session(["http.download", "fs.write"]) as session,
    ):
        body = (
            f'return http.download("{server.url}", "/big", {{ maxBytes: 2 ** 30 }}).bytesWritten;'
        )
        before = resident_megabytes()
        result = runner(session, "http", body)()
    print(
        f"a {result.value // MEGABYTE} MB download under the default 50 MB limit: "
        f"the process grew by {resident_megabytes() - before:.0f} MB, fuel {result.usage.fuel:,}"
    )


if __name__ == "__main__":
    sequential_gets()
    batch()
    download()
