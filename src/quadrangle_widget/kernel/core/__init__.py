"""The code that is compiled to `kernel.wasm`. It also runs as it stands, with the same results.

It uses only whole numbers, `records` and `vectors`, and allocates nothing. After a change here,
run `python run.py kernel`.
"""
