"""Where the kernel runs: under wasmtime, in the browser's own WebAssembly, or as plain Python."""
