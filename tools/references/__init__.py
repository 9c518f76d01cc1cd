"""Number the statements and equations, link to them, and list them in the index."""
