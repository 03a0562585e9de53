"""The data tool: the file reader, `analyze`, the form, and their figures.

The lesson does not need it. It is loaded only when one of its names is used.
"""
