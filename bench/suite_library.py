"""The library's entry points that no other suite times, on one thread, beside the fastest way found in Python."""

from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

import igraph as ig
import networkit as nk
import numpy as np
import pandas as pd
import scipy.fft
from numpy.typing import NDArray

from harness import Bench, duration, heading, ratio, row, timed
from inputs import GRAPHS, edge_list, partitions, with_weights
from peer_consistency import read_partitions
from suite_read import saved, symmetric

TARGET = 2
SEARCHES = ("Louvain", "Improve")  # whose modularity is shown, where other figures must agree

# By entry point: the peer's name, and its call, which returns the figure that bench/timer does.
Peers = dict[str, tuple[str, Callable[[], Any]]]


def compare(name: str, answers: Any, peers: Peers) -> None:
    for entry, (peer, work) in peers.items():
        turns = [timed(work)]
        while sum(seconds for seconds, _ in turns) < 0.3:
            turns.append(timed(work))
        ours, theirs, figure = answers[entry], median(seconds for seconds, _ in turns), turns[-1][1]
        if entry not in SEARCHES:
            np.testing.assert_allclose(ours["figure"], figure, rtol=1e-7, atol=1e-12, err_msg=entry)
        lead = f"{ours['figure'] - figure:+.4f}" if entry in SEARCHES else ""
        row(entry, name, duration(ours["seconds"]), peer, ratio(theirs, ours["seconds"], TARGET), lead)


def strongest(one: NDArray[Any], other: NDArray[Any], weights: NDArray[Any], count: int) -> int:
    kept = np.argpartition(weights, -count)[-count:]
    return symmetric(one[kept], other[kept], weights[kept]).nnz // 2


def on_graph(path: Path) -> Peers:
    table = pd.read_csv(path, sep=" ", header=None)
    one, other, weights = (table[column].to_numpy() for column in range(3))
    matrix, same = symmetric(one, other, weights), nk.graphio.EdgeListReader(" ", 0).read(str(path))
    graph, listed = ig.Graph(np.column_stack([one, other])), weights.tolist()
    dealt = (np.arange(graph.vcount()) % 50).tolist()

    def louvain() -> Any:
        return nk.community.PLM(same).run().getPartition()

    found = np.unique(louvain().getVector(), return_inverse=True)[1].tolist()

    def floored() -> int:
        changed = matrix.floor()
        changed.eliminate_zeros()
        return changed.nnz // 2

    def improve() -> float:
        return graph.community_leiden("modularity", listed, initial_membership=found, n_iterations=1).modularity

    return {
        "Modularity": ("igraph", lambda: graph.modularity(dealt, listed)),
        "Louvain": ("NetworKit", lambda: nk.community.Modularity().getQuality(louvain(), same)),
        "Improve": ("igraph", improve),
        "Subgraph": ("SciPy", lambda: matrix[::2][:, ::2].nnz // 2),
        "Reweighted": ("SciPy", floored),
        "Apply": ("NumPy", lambda: strongest(one, other, weights, 2 * graph.vcount())),
    }


def on_partitions(path: Path) -> Peers:
    labels = read_partitions(path)
    first, others, width = labels[0], labels[1:], labels.max() + 1

    def table(other: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        cells = first * width + other
        return cells, np.bincount(cells, minlength=width * width).reshape(width, width)

    def entropy(counts: NDArray[np.int64]) -> float:
        shares = counts[counts > 0] / len(first)
        return -shares @ np.log(shares)

    def nmi() -> float:
        overlap = table(others[0])[1]
        return 2 - 2 * entropy(overlap) / (entropy(overlap.sum(0)) + entropy(overlap.sum(1)))

    def reference_map() -> float:
        sums = np.zeros(len(first))
        for cells, overlap in map(table, others):
            sums += (overlap**2 / np.outer(overlap.sum(1), overlap.sum(0)).clip(1)).take(cells)
        return sums[0] / len(others)

    def signed() -> float:
        inside, sums = first == first[0], np.zeros(len(first))
        members = np.flatnonzero(inside)
        for other in others:
            overlap, sizes = (np.bincount(own, minlength=width) for own in (other[members], other))
            sums += (overlap**2 / (len(members) * sizes.clip(1))).take(other)
        return np.where(inside, sums, -sums)[0]

    def canonical() -> int:
        codes, names = pd.factorize(first)
        np.argsort(np.argsort(-np.bincount(codes), kind="stable")).take(codes)
        return len(names)

    return {
        "New": ("pandas", canonical),
        "Compare": ("NumPy, NMI only", nmi),
        "Against": ("NumPy", reference_map),
        "From": ("NumPy, the map only", reference_map),
        "Signed": ("NumPy", signed),
    }


def nulls(bench: Bench, nodes: int) -> None:
    rng, samples = np.random.default_rng(bench.seed), 200
    series = rng.standard_normal((8, samples))[np.arange(nodes) % 8] + 2 * rng.standard_normal((nodes, samples))
    spectra, (one, other) = scipy.fft.rfft(series), np.triu_indices(nodes, 1)

    def network(drawn: NDArray[np.float64]) -> int:
        return strongest(one, other, np.corrcoef(drawn)[one, other], round(0.1 * len(one)))

    def phases() -> int:
        return network(scipy.fft.irfft(spectra * np.exp(2j * np.pi * rng.random(spectra.shape))))

    path = saved(bench, f"null-series-{nodes}.npy", lambda to: np.save(to, series.T))
    compare(f"{nodes:,} series", bench.library("correlation-null", path, "series"), {"Null": ("NumPy", phases)})
    path = saved(bench, f"null-matrix-{nodes}.npy", lambda to: np.save(to, np.corrcoef(series)))
    noise: Peers = {"Null": ("NumPy, white noise", lambda: network(rng.standard_normal(series.shape)))}
    compare(f"A matrix of {nodes:,} nodes", bench.library("correlation-null", path, "matrix"), noise)


def run(bench: Bench) -> None:
    nk.setNumberOfThreads(1)
    sizes = 2 if bench.quick else 3
    heading("Other entry points", "Call", "Input", "holdfast", "Peer", "Ratio", "Q above the peer's")
    for model in ("lfr-256", "lfr-100k", "lfr-1m")[:sizes]:
        path = with_weights(edge_list(bench.input(f"{model}.txt"), GRAPHS[model], bench.seed), bench.seed)
        compare(path.stem, bench.library("on-graph", path), on_graph(path))
    for nodes in (400, 100_000, 1_000_000)[:sizes]:
        path = partitions(bench.input(f"library-{nodes}.csv"), 20, nodes, 30, bench.seed)
        compare(f"20 partitions of {nodes:,} nodes", bench.library("on-partitions", path), on_partitions(path))
    for nodes in (400, 4000):
        nulls(bench, nodes)
