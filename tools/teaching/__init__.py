"""Write the teaching page from `page.md.jinja`, the chapters and the exercises."""
