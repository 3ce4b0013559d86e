"""Finds every write in the bot's source, so that none goes without a kill."""

import ast
from collections.abc import Iterable

from stress.process.forking import ROOT


def writers_never_killed(points: Iterable[str]) -> set[str]:
    """The functions in the source that are actions or open a write transaction, and in which no kill landed."""
    functions = [
        (file.stem, node)
        for package in ("league", "bot", "cogs")
        for file in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.AsyncFunctionDef)
    ]

    def opens(function: ast.AsyncFunctionDef, names: set[str]) -> bool:
        entered = (node.context_expr for node in ast.walk(function) if isinstance(node, ast.withitem))
        return any(
            ast.unparse(e.func).rpartition(".")[2] in names for e in entered if isinstance(e, ast.Call)
        )

    managers = [f for _, f in functions if "asynccontextmanager" in map(ast.unparse, f.decorator_list)]
    openers = {"write"} | {f.name for f in managers if opens(f, {"write"})}
    writers = {f"{module}.{f.name}" for module, f in functions if opens(f, openers) and f.name not in openers}
    actions = {
        f"{module}.{f.name}"
        for module, f in functions
        if {"action", "staff_action", "judge_action"}
        & {ast.unparse(each).rpartition(".")[2] for each in f.decorator_list}
    }
    for module, f in functions:
        called = {ast.unparse(node.func) for node in ast.walk(f) if isinstance(node, ast.Call)}
        if any(name.endswith((".change", "transactions.write")) for name in called - actions):
            writers.add(f"{module}.{f.name}")
    # These open the transactions of others, after whom the kill points are named.
    writers = (writers - {"base.act", "service.change"}) | actions
    return writers - {point.partition(":")[0].partition(" ")[0] for point in points if "/" not in point}
