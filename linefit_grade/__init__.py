"""The lecturer's side of the homework: `linefit-grade`. Start with `command.py`."""
