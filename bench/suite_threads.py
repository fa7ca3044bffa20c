"""How much faster the whole command is on two threads than on one."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import CORES, Bench, Usage, duration, heading, median_usage, ratio, row
from inputs import GRAPHS, edge_list
from suite_consistency import networks

TARGET = 1.8


def compare(bench: Bench, name: str, source: Path, runs: int) -> None:
    command = ("detect", source, "--runs", runs, "--quiet", "--threads")

    def detect(threads: int, output: str = "holdfast") -> Usage:
        return bench.holdfast(*command, threads, "-o", bench.output(output))

    def side_by_side() -> Usage:
        """Two commands that share only the machine, which shows what its two cores can give."""
        with ThreadPoolExecutor(2) as pool:
            return median_usage(list(pool.map(detect, (1, 1), ("holdfast", "other"))))

    turns = [(detect(1), detect(2), side_by_side()) for _ in range(3)]
    one, two, apart = map(median_usage, zip(*turns, strict=True))
    row(
        *(name, runs, duration(one.seconds), duration(two.seconds), ratio(one.seconds, two.seconds, TARGET)),
        ratio(2 * one.seconds, apart.seconds),
        f"{one.megabytes:.0f} / {two.megabytes:.0f}",
    )


def run(bench: Bench) -> None:
    if CORES < 2:
        return
    columns = "Input", "Runs", "One thread", "Two threads", "Ratio", "Two processes' ratio", "Peak MB"
    heading("Detection, files to files", *columns)
    for runs in (10, 100):
        compare(bench, "100 networks of 400 nodes", networks(bench, "regions", 100), runs)
    if not bench.quick:
        compare(bench, "20 networks of 20,000 nodes", networks(bench, "voxels-20k", 20), 10)
    large = edge_list(bench.input("lfr-100k.txt"), GRAPHS["lfr-100k"], bench.seed)
    for runs in (10, 40):
        compare(bench, "One network of 1M links", large, runs)
