"""The build hook: compiles the translations, and puts the assets inside the wheel's package."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AssetsHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        runpy.run_path(str(root / "scripts" / "catalogues.py"))["compile_catalogues"]()
        # An editable install reads the checkout's own folders.
        if version != "editable":
            for name in ("templates", "static", "fixtures", "locale", "docs"):
                if (root / name).is_dir():
                    build_data["force_include"][str(root / name)] = f"tournament/assets/{name}"
