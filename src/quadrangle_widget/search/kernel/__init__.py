"""The integer search kernel for games like Quadrangle and Corona.

The modules that `native` lists use only integers and flat arrays, so the same code runs under
CPython and under numba with the same results. This is the one place that restates rules, for
speed; tests hold it to the referee.
"""
