"""Puts each catalogue into the wheel, compiled."""

from pathlib import Path
from runpy import run_path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Catalogues(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = TemporaryDirectory()
        catalogues = run_path(f"{self.root}/engine/catalogues.py")
        # An editable install reads the .po files where they are.
        sources = [] if version == "editable" else sorted(Path(self.root).glob("engine/locales/*/*/*.po"))
        for number, source in enumerate(sources):
            compiled = Path(self._scratch.name) / f"{number}.mo"
            compiled.write_bytes(catalogues["compiled"](source))
            build_data["force_include"][str(compiled)] = (
                source.relative_to(self.root).with_suffix(".mo").as_posix()
            )

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
