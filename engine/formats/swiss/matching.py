"""The cheapest way to pair everybody, where a cost has several parts that count strictly in order."""

from collections.abc import Sequence
from operator import mul

Edge = tuple[int, int, tuple[int, ...]]

# rustworkx computes in 128 bits, and needs room to add weights up.
_HEAVIEST = 2**118


def cheapest(size: int, edges: Sequence[Edge]) -> list[tuple[int, int]] | None:
    """Pair all of 0 to size − 1, as sorted pairs; None if the edges do not allow it. No cost is negative."""
    import rustworkx

    if not edges:
        return None if size else []
    radixes = [max(part) * (size // 2) + 1 for part in zip(*(cost for _, _, cost in edges), strict=True)]
    scales, top = _scales(radixes)
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.add_nodes_from([None] * size)
    graph.add_edges_from([(a, b, top - sum(map(mul, cost, scales))) for a, b, cost in edges])
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in pairs) if 2 * len(pairs) == size else None


def _scales(radixes: list[int]) -> tuple[list[int], int]:
    """Each part outweighs all later ones together. If that does not fit, the last parts count for nothing."""
    scales, top = [], 1
    for radix in reversed(radixes):
        scales.append(top)
        top *= radix
    return (scales[::-1], top) if top < _HEAVIEST else _scales(radixes[:-1])
