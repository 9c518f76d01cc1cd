"""In JupyterLab, a check that no longer holds leaves a note, and Run All goes on.

A chapter's check cells assert the book's own numbers, which a student is invited to
change. Only kernels that JupyterLab starts run this, so the tests and the build still
fail on a false check.
"""

import os


def _soften_checks() -> None:
    # Imported here, because this file runs among the student's own names.
    import ast

    from IPython import get_ipython

    shell = get_ipython()

    def book_check(_line: str, cell: str) -> None:
        failed = []
        # One statement at a time, since a later cell may need what this one defines.
        for statement in ast.parse(cell).body:
            code = compile(ast.Module([statement], []), "<check>", "exec")
            try:
                exec(code, shell.user_ns)
            except AssertionError:
                failed.append(ast.unparse(statement))
            except Exception as error:
                failed.append(f"{ast.unparse(statement)}  # {error!r}")
        if failed:
            print(
                "This check was written for the book's numbers, and no longer holds.",
                "If you changed the data or the model, that is as it should be.",
                "If not, choose Kernel → Restart Kernel and Run All Cells.",
                f"The first line that failed is:\n\n{failed[0]}",
                sep="\n",
            )

    def divert(lines: list[str]) -> list[str]:
        is_check = lines and lines[0].startswith("# Check:")
        return ["%%book_check\n", *lines] if is_check else lines

    shell.register_magic_function(book_check, "cell")
    shell.input_transformers_cleanup.append(divert)


# The server names each kernel's session. Nothing that the kernel starts is softened.
if os.environ.pop("PYTHONSTARTUP", None) and "JPY_SESSION_NAME" in os.environ:
    _soften_checks()
del os, _soften_checks
