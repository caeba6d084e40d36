"""Set up this clone in .venv, and use it. It needs only Python.

python run.py              open examples/play.ipynb in JupyterLab
python run.py site         build the installable app in dist/site/ (needs Node)
python run.py serve        serve dist/site/ to this machine, to try it; a port may follow
python run.py test         run the tests; further arguments go to pytest
python run.py quick        run the tests that need no browser and are not slow
python run.py hosts        run the tests that CI has no time for: other browsers, hosts and more
python run.py check        run the linters and type checkers (needs Node)
python run.py wire         write js/protocol/wire.ts again, and rebuild the bundle (needs Node)
python run.py kernel       build kernel.wasm again, after a change in kernel/core/
python run.py train        learn a network, or try it against the shipped one; see --help
python run.py setup        only install what the tests and checks need
"""

import hashlib
import mimetypes
import os
import shutil
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / "python"
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
COMMANDS = "play test quick check wire kernel train setup site serve hosts".split()  # noqa: SIM905


def run(*command, check=True):
    path = f"{BIN}{os.pathsep}{os.environ.get('PATH', '')}"
    # Packages are installed uncompiled, so without a cache every kernel would compile them anew.
    env = os.environ | {"PATH": path, "PYTHONDONTWRITEBYTECODE": ""}
    process = subprocess.Popen(list(map(str, command)), cwd=ROOT, env=env)
    while process.returncode is None:
        try:
            process.wait()
        except KeyboardInterrupt:
            continue  # Ctrl-C reaches the child too, and JupyterLab asks before it stops
    if check and process.returncode:
        sys.exit(process.returncode)
    return process.returncode == 0


def once(stamp, source, *command, check=True):
    """Run a command unless it has already succeeded with this version of `source`."""
    digest = hashlib.sha256((ROOT / source).read_bytes()).hexdigest()
    is_done = stamp.exists() and stamp.read_text() == digest
    if not is_done and run(*command, check=check):
        stamp.write_text(digest)


def install(extras):
    if not any(BIN.glob("pip*")):
        print("Setting up .venv. The first time takes a minute or two.", flush=True)
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    # Most of what is installed is never imported, so compiling all of it would be wasted.
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile")
    wanted = f".[{extras}]" if extras else "."
    once(VENV / f"installed-{extras}", "pyproject.toml", *pip, "-e", wanted)


def install_node_packages():
    if npm := shutil.which("npm"):
        stamp = ROOT / "node_modules" / ".installed"
        once(stamp, "package-lock.json", npm, "ci", "--no-audit", "--no-fund")
    return npm


def install_system_browser():
    """True if there is one, now or already."""
    if any(map(shutil.which, BROWSERS)):
        return True
    # As root on Debian, as in a container, its Chromium also brings the libraries and fonts.
    apt = ("apt-get", "-qq", "-y", "--no-install-recommends")
    fonts = ("fonts-dejavu-core", "fonts-liberation")
    return bool(
        shutil.which("apt-get")
        and os.geteuid() == 0
        and run(*apt, "update", check=False)
        and any(run(*apt, "install", package, *fonts, check=False) for package in BROWSERS[:2])
    )


def install_for_tests(extras):
    """The three package managers mostly wait for downloads, so they work side by side."""
    with ThreadPoolExecutor() as pool:
        jobs = [pool.submit(install, extras), pool.submit(install_node_packages)]
        has_browser = install_system_browser()
    for job in jobs:
        job.result()
    if not (has_browser or run(PYTHON, "-m", "playwright", "install", "chromium", check=False)):
        sys.exit("No browser could be fetched: install Chromium, and run this again.")


def play(arguments):
    install("notebook")
    as_root = ["--allow-root"] if os.name != "nt" and os.geteuid() == 0 else []
    run(PYTHON, "-m", "jupyterlab", "examples/play.ipynb", *as_root, *arguments)


def site(arguments):
    install("")
    install_node_packages() or sys.exit("Building the app needs Node and npm.")
    (installed,) = [*VENV.glob("lib/python*/site-packages"), *VENV.glob("Lib/site-packages")]
    run(shutil.which("node"), "js/site/build.mjs", "dist/site", installed)


class SiteFiles(SimpleHTTPRequestHandler):
    # Python's own table, and not a Windows registry that may call a script plain text.
    extensions_map = mimetypes.MimeTypes().types_map[True]


def serve(arguments: list[str]) -> None:
    folder, port = ROOT / "dist/site", arguments[0] if arguments else "8000"
    if not folder.is_dir():
        sys.exit("Build the app first: python run.py site")
    try:
        server = ThreadingHTTPServer(("127.0.0.1", int(port)), partial(SiteFiles, directory=folder))
    except (OSError, OverflowError, ValueError) as error:
        sys.exit(f"Port {port} cannot be used ({error}). Give another: python run.py serve 8001")
    print(f"The app is at http://127.0.0.1:{server.server_port}/ until Ctrl-C.", flush=True)
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()


def setup(arguments):
    install_for_tests("dev")


def test(arguments):
    install_for_tests(test_extras())
    run_tests(*arguments)


def quick(arguments):
    install(test_extras())
    run_tests("-q", "-m", "not browser and not slow", *arguments)


def hosts(arguments):
    install_for_tests("hosts")
    run(PYTHON, "-m", "pytest", "-m", "hosts", *arguments)


def test_extras():
    # The checkers' extra holds that of the tests.
    return "dev" if (VENV / "installed-dev").exists() else "test"


def run_tests(*arguments):
    if npm := install_node_packages():
        run(npm, "test", "--silent")
    run(PYTHON, "-m", "pytest", "-n", "2", "--dist", "loadgroup", *arguments)


def check(arguments):
    install("dev")
    npm = install_node_packages() or sys.exit("Checking js/ needs Node and npm.")
    run(BIN / "ruff", "check", *arguments)
    run(BIN / "ruff", "format", "--check")
    run(BIN / "mypy")
    run(BIN / "lint-imports")
    run(PYTHON, "js/protocol/write_wire.py", "--check")
    run(npm, "run", "check")


def wire(arguments):
    install("dev")
    npm = install_node_packages() or sys.exit("Writing js/ needs Node and npm.")
    run(PYTHON, "js/protocol/write_wire.py")
    run(npm, "run", "build")


def kernel(arguments):
    install("compiler")
    run(PYTHON, "-m", "compiler.build", *arguments)


def train(arguments):
    install("training")
    run(PYTHON, "-m", "training", *arguments)


if __name__ == "__main__":
    if sys.version_info < (3, 10):  # noqa: UP036
        sys.exit("This needs Python 3.10 or later.")
    name, *rest = sys.argv[1:] or ["play"]
    if name in ("-h", "--help"):
        print(__doc__)
    elif name.startswith("-"):
        play([name, *rest])
    elif name in COMMANDS:
        globals()[name](rest)
    else:
        sys.exit(f"There is no command {name!r}.\n\n{__doc__}")
