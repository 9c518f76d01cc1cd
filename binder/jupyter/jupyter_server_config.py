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
