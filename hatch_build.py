"""Installers compile a wheel's modules, but not those of an editable install. This gives a checkout the same start."""

import compileall
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCheckout(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            for package in self.build_config.packages:
                compileall.compile_dir(Path(self.root, package), quiet=1)
