"""Compiles the kernel's `core` with numba: to the module that is shipped, and for training."""
