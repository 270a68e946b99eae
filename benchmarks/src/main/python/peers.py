"""Times jobs in torch.compile and CuPy, and holds their pixels against ours. GpuBenchmark runs it for the table "peers".

The arguments are a folder, the CSV file to write, and a regex that is searched in "job library". Each job compiles in a
process of its own, while the caller puts NAME.in and our NAME.out into the folder, as bare samples. When it closes
standard input, they take turns to be timed.
"""

import importlib
import importlib.util
import multiprocessing
import os
import re
import statistics
import sys
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple

from settings import HEIGHT, WIDTH

HEADER = "job,library,version,peer_us"
ROTATED_BYTES = 160 << 20
BATCHES = 5
BATCH_SECONDS = 0.005


class Job(NamedTuple):
    """A job's input, and the type of our result."""

    name: str
    input_type: str = "float32"
    result_type: str = "float32"
    shape: tuple[int, ...] = (HEIGHT, WIDTH)


class Library(NamedTuple):
    name: str
    package: str
    jobs: list[Job]


FIVE = [
    Job("harris"),
    Job("difference of gaussians"),
    Job("guided filter"),
    Job("diffusion"),
    Job("canny", "uint8", "uint8"),
]
LIBRARIES = [
    Library("torch.compile", "torch", [*FIVE, Job("letterbox", "uint8", shape=(HEIGHT, WIDTH, 3))]),
    Library("CuPy", "cupy", [*FIVE, Job("label", "uint8")]),
]


def micros(function: Callable[[Any], Any], images: list[Any], synchronize: Callable[[], None]) -> float:
    """Times as the Java benchmark does: the median of some batches, by the host's clock until the GPU is idle."""

    def batch(calls: int) -> float:
        synchronize()
        start = time.perf_counter()
        for i in range(calls):
            function(images[i % len(images)])
        synchronize()
        return (time.perf_counter() - start) / calls

    calls = max(2 * len(images), int(BATCH_SECONDS / batch(len(images))))
    return statistics.median(batch(calls) for _ in range(BATCHES)) * 1e6


def require_same(job: Job, theirs: Any, ours: Any) -> None:
    """Floating results may be rounded otherwise. Edges and labels must be equal."""
    import numpy

    difference = numpy.abs(theirs.ravel().astype("float32") - ours).max()
    allowed = 1e-3 * numpy.abs(ours).max() if theirs.dtype.kind == "f" else 0
    if not difference <= allowed:
        raise ValueError(f"The pixels of {job.name} differ from ours by {difference}, where {allowed} is allowed.")


def work(library: Library, job: Job, folder: Path, parent: Connection) -> None:
    """Compiles, says so, waits for its turn, and sends its row."""
    import numpy

    peer = importlib.import_module(f"{library.package}_jobs")
    function = peer.JOBS[job.name]
    blank = peer.upload(numpy.zeros(job.shape, job.input_type))
    start = time.perf_counter()
    function(blank)
    peer.synchronize()
    first_call = time.perf_counter() - start
    print(f"  {library.name} has compiled {job.name} in {first_call:.1f} s", flush=True)
    parent.send("compiled")
    parent.recv()
    image = numpy.fromfile(folder / f"{job.name}.in", job.input_type).reshape(job.shape)
    images = [peer.upload(image) for _ in range(ROTATED_BYTES // image.nbytes + 1)]
    require_same(job, peer.download(function(images[0])), numpy.fromfile(folder / f"{job.name}.out", job.result_type))
    timed = micros(function, images, peer.synchronize)
    parent.send(f"{job.name},{library.name},{peer.VERSION},{timed:.1f}")
    # A process that ends keeps the GPU busy, so all wait for the last.
    parent.recv()


def answer(worker: Connection) -> str | None:
    """Returns nothing if the worker has failed, which it has then printed."""
    try:
        return worker.recv()
    except EOFError:
        return None


def main(folder: Path, csv: Path, regex: str) -> int:
    # The jobs are already compiled side by side.
    os.environ.setdefault("TORCHINDUCTOR_COMPILE_THREADS", "1")
    context = multiprocessing.get_context("spawn")
    workers = []
    for library in LIBRARIES:
        if importlib.util.find_spec(library.package) is None:
            print(f"{library.name} is SKIPPED: {sys.executable} has no package {library.package}.", flush=True)
            continue
        for job in (job for job in library.jobs if re.search(regex, f"{job.name} {library.name}")):
            near, far = context.Pipe()
            context.Process(target=work, args=(library, job, folder, far)).start()
            far.close()
            workers.append(near)
    compiled = [worker for worker in workers if answer(worker)]
    sys.stdin.read()
    rows = [HEADER]
    timed = []
    for worker in compiled:
        worker.send("your turn")
        if row := answer(worker):
            print(row, flush=True)
            rows.append(row)
            timed.append(worker)
    csv.write_text("\n".join(rows) + "\n")
    for worker in timed:
        worker.send("done")
    return 0 if len(timed) == len(workers) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3]))
