"""The Python side of the static app. `js/site/` runs it under Pyodide, in a worker."""
