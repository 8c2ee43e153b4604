"""Throughput with 1 and 8 threads, and what idle sessions hold: `python -m benchmarks.sessions`."""

import gc
import statistics
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import submilli
from benchmarks import peers
from benchmarks.compare import WORKLOADS, Sample, make_runtime, own_sample, peer_sample
from benchmarks.tables import print_table

TASK = WORKLOADS / "tasks" / "lookup.ts"
THREADS = (1, 8)
ROUNDS = 5
RUNS = 200
SESSIONS = 1_000


def runs_per_second(sample: Sample, threads: int) -> float:
    with ThreadPoolExecutor(threads) as pool:
        start = time.perf_counter()
        for run in [pool.submit(sample) for _ in range(RUNS)]:
            run.result()
        return RUNS / (time.perf_counter() - start)


def throughput(runtime: submilli.Runtime) -> None:
    samples = {
        "Submilli, new source each time": own_sample(runtime, TASK),
        "Submilli, the same source again": partial(runtime.run, TASK.read_text("utf-8")),
    }
    for peer in peers.available():
        if peer.name in ("monty", "quickjs"):
            samples[peer.name] = peer_sample(peer, TASK)
    rates = {name: {threads: [] for threads in THREADS} for name in samples}
    for _ in range(ROUNDS):
        for name, sample in samples.items():
            for threads in THREADS:
                rates[name][threads].append(runs_per_second(sample, threads))
    print_table(
        [f"`{TASK.stem}`, runs a second", *(f"Threads: {threads}" for threads in THREADS)],
        (
            [name, *(f"{statistics.median(each):,.0f}" for each in row.values())]
            for name, row in rates.items()
        ),
    )


def idle_memory(runtime: submilli.Runtime) -> None:
    source = TASK.read_text("utf-8")
    runtime.run(source)

    def held() -> str:
        gc.collect()
        return f"{tracemalloc.get_traced_memory()[0] / 2**20:.1f}"

    tracemalloc.start()
    sessions = [runtime.session() for _ in range(SESSIONS)]
    rows = [["Just opened", held()]]
    for session in sessions:
        session.run(source).raise_for_error()
    rows.append(["After one run each", held()])
    tracemalloc.stop()
    print_table([f"{SESSIONS:,} idle sessions", "MB of Python heap"], rows)


if __name__ == "__main__":
    for benchmark in (throughput, idle_memory):
        benchmark(make_runtime())
