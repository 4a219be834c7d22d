"""A Hatch hook that builds the site into the wheel. If that fails, the wheel holds the reason instead."""

import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        if version == "editable":  # An editable install serves the checkout's dist/.
            return
        sys.path.insert(0, self.root)
        from tools import website
        from tools.toolchain import BuildError, write

        site = Path(self.scratch.name, "site")
        try:
            website.build(site, os.environ.get("PYGRID_ADDRESS", ""))
        except (BuildError, OSError) as error:
            if os.environ.get("PYGRID_REQUIRE_SITE"):
                raise
            self.app.display_warning(f"`pygrid play` will not work. {error}")
            # The first line names the step; the rest is that step's own output.
            reason = str(error).partition("\n")[0].rstrip(".:") + "."
            write({"missing.txt": reason.encode()}, site)
        build_data["force_include"][str(site)] = "pygrid/site"

    def finalize(self, *_: object) -> None:
        self.scratch.cleanup()
