import json
import subprocess
import sys
from urllib.parse import parse_qs, urlsplit

import pytest
from bs4 import BeautifulSoup
from sphinx.errors import ConfigError

from tools.notebooks import ROOT
from tools.site.repository import find_address

ADDRESS = "https://github.com/OWNER/NAME"


@pytest.fixture(autouse=True)
def outside_a_workflow(monkeypatch):
    monkeypatch.delenv("GITHUB_REPOSITORY", raising=False)


@pytest.mark.parametrize(
    ("remote", "address"),
    [
        ("git@github.com:OWNER/NAME.git", ADDRESS),
        ("ssh://git@github.com/OWNER/NAME", ADDRESS),
        ("https://user:secret@github.com/OWNER/NAME.git", ADDRESS),
        ("https://example.org/github.com/OWNER/NAME", ""),
        ("/srv/books/NAME", ""),
    ],
)
def test_the_address_comes_from_a_github_remote(tmp_path, remote, address):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    subprocess.run(
        ["git", "-C", tmp_path, "remote", "add", "origin", remote], check=True
    )
    assert find_address("", tmp_path) == address


def test_the_setting_comes_before_the_workflow(tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_SERVER_URL", "https://github.com")
    monkeypatch.setenv("GITHUB_REPOSITORY", "A/B")
    assert find_address("", tmp_path) == "https://github.com/A/B"
    assert find_address(f"{ADDRESS}/", tmp_path) == ADDRESS


def test_a_mistyped_setting_is_refused(tmp_path):
    with pytest.raises(ConfigError, match="OWNER/NAME"):
        find_address("github.com/NAME", tmp_path)


def build_unexecuted(folder, call):
    """Build in a process of its own, since Sphinx leaves global state behind."""
    script = f"""from pathlib import Path
from tools.build import build, build_page
folder = Path({str(folder)!r})
quick = dict(nb_execution_mode="off")
{call}"""
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)
    site = folder / "html"
    return {
        page.relative_to(site): [
            link["href"]
            for link in BeautifulSoup(page.read_bytes(), "html.parser").select(
                ".article-header-buttons a[href^=http]"
            )
        ]
        for page in (site / "chapters").rglob("*.html")
    }


def test_each_binder_button_opens_its_own_notebook(tmp_path):
    kinds = ["workbook/mock-exam-1", "solutions/mock-exam-1", "appendix/data"]
    contents = tmp_path / "_toc.yml"
    chapters = [{"file": f"chapters/{name}"} for name in kinds]
    toc = {"format": "jb-book", "root": "chapters/welcome", "chapters": chapters}
    contents.write_text(json.dumps(toc), encoding="utf-8")
    settings = {
        "html_theme_options": {"repository_url": ADDRESS},
        "external_toc_path": contents.as_posix(),
        "suppress_warnings": ["myst.domains", "myst.xref_missing"],
    }
    pages = build_unexecuted(tmp_path, f"build(folder / 'html', **{settings}, **quick)")
    assert len(pages) == 1 + len(kinds)
    for page, links in pages.items():
        notebook = page.with_suffix(".ipynb")
        assert ADDRESS in links
        buttons = [urlsplit(link) for link in links if link != ADDRESS]
        assert len(buttons) == (ROOT / notebook).is_file()
        for button in buttons:
            assert button.netloc == "mybinder.org"
            assert button.path == "/v2/gh/OWNER/NAME/main"
            assert parse_qs(button.query)["urlpath"] == [
                f"lab/tree/{notebook.as_posix()}"
            ]


def test_with_no_address_there_is_no_button(tmp_path, monkeypatch):
    # A workflow on another host has no GitHub address, whatever this clone's remote is.
    monkeypatch.setenv("GITHUB_SERVER_URL", "https://example.org")
    monkeypatch.setenv("GITHUB_REPOSITORY", "A/B")
    options = {"repository_url": ""}
    call = f"build_page('welcome', folder, html_theme_options={options}, **quick)"
    assert list(build_unexecuted(tmp_path, call).values()) == [[]]
