"""JupyterLab's settings for reading the book, on Binder and in `tools.lab`."""

import os
from pathlib import Path

c = get_config()  # noqa: F821
c.LabApp.custom_css = True
c.LabApp.extra_labextensions_path = [str(Path(__file__).with_name("extensions"))]
c.ServerApp.tornado_settings.update(
    {"static_custom_path": [str(Path(__file__).with_name("custom"))]}
)
os.environ["PYTHONSTARTUP"] = str(Path(__file__).with_name("checks.py"))


def forget_widgets(model, **_):
    """A widget dies with its kernel, and would reopen as "model not found".

    So it is saved as its stand-in, which says to run the cell.
    """
    if model.get("type") == "notebook":
        for cell in model.get("content", {}).get("cells", []):
            for output in cell.get("outputs", []):
                output.get("data", {}).pop(WIDGET, None)


WIDGET = "application/vnd.jupyter.widget-view+json"
c.ContentsManager.pre_save_hook = forget_widgets
