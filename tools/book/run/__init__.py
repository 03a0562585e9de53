"""The lesson that runs in the browser: JupyterLite, in the book's folder `run`."""
