"""python -m tools.teaching"""

from tools.teaching.page import PAGE, render

if __name__ == "__main__":
    PAGE.write_text(render(), encoding="utf-8", newline="\n")
