"""The live trees. The other side is src/python/widget/."""

import json
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any
from uuid import uuid4

import anywidget
import traitlets

from ._process import BUILT, call
from ._tree import Tree

if TYPE_CHECKING:
    from ._compare import Comparison


class LiveTrees(anywidget.AnyWidget):
    """A notebook may save a widget's traits, so the rows travel as messages unless the user has asked."""

    _esm = (BUILT / "widget.js").read_text(encoding="utf-8")
    comparison = traitlets.Dict().tag(sync=True)
    saved = traitlets.Dict(None, allow_none=True).tag(sync=True)
    # HTML to show until the live trees start, or the id of an element on the page that does so.
    pictures = traitlets.Unicode().tag(sync=True)
    pictures_id = traitlets.Unicode("copse-pictures").tag(sync=True)

    def __init__(
        self, source: "Comparison", on_edit: Callable[[], None] = lambda: None, **traits: Any
    ) -> None:
        saved = {"rows": source._rows, "files": _page_files()} if source._save_rows else None
        super().__init__(comparison=source._element, saved=saved, **traits)
        self._source, self._on_edit = source, on_edit
        self.on_msg(self._hear)

    def _hear(self, _: object, message: dict[str, Any], buffers: object) -> None:
        source = self._source
        if "asker" in message:
            rows, files = source._rows, _page_files() if message["needsFiles"] else {}
            names = {"asker": message["asker"], "rows": list(rows), "files": list(files)}
            self.send(names, [*rows.values(), *files.values()])
            return
        name, text = message["name"], message["json"]
        source.trees[name] = Tree(call("load", json=text), source._values)
        # So that it is on the page again after a reload.
        others = [each for each in source._element["trees"] if each["name"] != name]
        source._element = source._element | {"trees": [*others, {"name": name, "tree": json.loads(text)}]}
        self.comparison = source._element
        self._on_edit()


def _page_files() -> dict[str, bytes]:
    return {file.stem: file.read_bytes() for file in (BUILT / "page").glob("*.gz")}


def display_in_jupyter(comparison: "Comparison") -> None:
    """Two outputs, since Jupyter shows nothing in place of a widget whose kernel has gone."""
    ipython: Any = import_module("IPython")
    if not hasattr(ipython.get_ipython(), "kernel"):
        print(comparison)
        return
    name = f"copse-{uuid4().hex}"
    # Until the widget is live, JupyterLab would say beneath the pictures that it cannot be found.
    waiting = f".jp-OutputArea-child:has(#{name}) + .jp-OutputArea-child:not(:has(.copse-live))"

    def pictures() -> dict[str, str]:
        html = f'<div id="{name}">{comparison._pictures()}</div><style>{waiting} {{ display: none }}</style>'
        return {"text/plain": repr(comparison), "text/html": comparison._verdict_html + html}

    handle = ipython.display.display(pictures(), raw=True, display_id=True)
    widget = LiveTrees(comparison, lambda: handle.update(pictures(), raw=True), pictures_id=name)
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    ipython.display.display({"application/vnd.jupyter.widget-view+json": view, "text/plain": ""}, raw=True)


def for_marimo(comparison: "Comparison") -> Any:
    marimo: Any = import_module("marimo")
    widget = LiveTrees(comparison, pictures=comparison._pictures())
    return marimo.vstack([marimo.Html(comparison._verdict_html), widget])
