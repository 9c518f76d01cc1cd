"""A Markdown page as JupyterLab can show it, with Sphinx's directives spelt out."""

import inspect
import pkgutil
import re
import textwrap
from collections.abc import Callable, Iterator
from pathlib import Path

DIRECTIVE = re.compile(r"^```\{([\w:-]+)\} *(.*?)\n(.*?)^```$", re.M | re.S)
ENTRY = re.compile(r"^\.\. auto\w+:: ([\w.]+)(\(.*\))?(?:\n +:members: (.*))?", re.M)
STYLE = re.compile(r"^<style>.*?</style>\n*", re.M | re.S)
#: What the site's build or its scripts fill in.
SLOT = re.compile(r"(?:^<(?:div|p) class=.*</(?:div|p)>\n)+", re.M)
ON_THE_SITE = "*This part of the page is on the book's site only.*"


def spell_out(page: Path) -> str:
    def replace(directive: re.Match[str]) -> str:
        name, argument, body = directive.groups()
        options = dict(re.findall(r"^:([\w-]+): *(.*)", body, re.M))
        if name == "eval-rst":
            entries = (_entries(*entry) for entry in ENTRY.findall(body))
            return "\n\n".join(text for entry in entries for text in entry)
        if name == "literalinclude":
            module = argument.lstrip("./").removesuffix(".py").replace("/", ".")
            code = pkgutil.resolve_name(f"{module}:{options['pyobject']}")
            return f"```python\n{textwrap.dedent(inspect.getsource(code))}```"
        if name == "include":
            lines = (page.parent / argument).read_text(encoding="utf-8").splitlines()
            return "\n".join(lines[int(options.get("start-line", 0)) :])
        return ON_THE_SITE

    text = STYLE.sub("", page.read_text(encoding="utf-8"))
    return DIRECTIVE.sub(replace, SLOT.sub(f"{ON_THE_SITE}\n", text))


def _entries(path: str, arguments: str, members: str) -> Iterator[str]:
    """A name's heading and docstring, and then those of its members."""
    home, _, name = path.rpartition(".")
    thing = getattr(pkgutil.resolve_name(home), name)
    shown = "" if arguments == "()" else arguments or _arguments(thing)
    yield f"### `{name}{shown}`\n\n{_description(thing)}"
    for member in filter(None, members.split(", ")):
        part = getattr(thing, member)
        yield f"**`{name}.{member}{_arguments(part)}`**\n\n{_description(part)}"


def _arguments(thing: Callable[..., object]) -> str:
    """The signature without its annotations. A property or an error has none."""
    function = thing.__init__ if isinstance(thing, type) else thing  # type: ignore[misc]
    if not inspect.isfunction(function):
        return ""
    parameters = inspect.signature(function).parameters.values()
    bare = [p.replace(annotation=p.empty) for p in parameters if p.name != "self"]
    return str(inspect.Signature(bare))


def _description(thing: object) -> str:
    return "\n\n".join(
        f"```python\n{paragraph}\n```" if paragraph.startswith(">>>") else paragraph
        for paragraph in (inspect.getdoc(thing) or "").split("\n\n")
    )
