"""Hatchling runs this as it makes a wheel, for build.py and for ``pip install`` alike.

With Node it builds the notebook's page into the wheel. Without, the wheel has all else.
"""

import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class NotebookPage(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, self.root)  # Hatchling loads this file by its path, outside any package
        from web.tools import environment, notebook
        from web.tools.shell import BuildError

        try:
            environment.check_node()
            environment.install_node_packages()
            built = notebook.build(sys.executable)
        except BuildError as error:
            self.app.display_warning(f"ml.show will not work, since its page was not built: {error}")
            return
        if version != "editable":  # which finds it in the checkout
            build_data["force_include"][str(built)] = "melonlab/notebook/built"
