"""Set and mark homework, and print exams. See docs/homework.md."""
