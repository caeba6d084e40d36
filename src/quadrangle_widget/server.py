"""Voilà as the `quadrangle` command runs it: for one user, on a machine that others may share."""

from __future__ import annotations

import secrets
import threading
import webbrowser
from pathlib import Path

from voila.app import Voila

# A page ends its kernel as it closes, unless it crashes or loses its connection.
IDLE_SECONDS = 300


def serve(notebook: Path, port: int, *, open_browser: bool) -> None:
    """Serve until Ctrl-C. The arguments stay in this process, where no other user can read them."""
    Quadrangle.launch_instance(
        [
            str(notebook),
            "--Voila.ip=127.0.0.1",
            f"--Voila.port={port}",
            f"--Voila.open_browser={open_browser}",
            f"--Voila.token={secrets.token_hex(24)}",
            f"--MappingKernelManager.cull_idle_timeout={IDLE_SECONDS}",
            f"--MappingKernelManager.cull_interval={max(IDLE_SECONDS // 5, 1)}",
            "--VoilaConfiguration.template=lab",
            "--VoilaConfiguration.allow_template_override=NO",
        ]
    )


class Quadrangle(Voila):  # type: ignore[misc]
    """Its name heads each line that it prints."""

    @property
    def display_url(self) -> str:
        return f"{self.connection_url}?token={self.token}"

    def init_settings(self) -> dict[str, object]:
        # Or a web page could reach this port under its own name, by rebinding that name.
        return {**super().init_settings(), "allow_remote_access": False}

    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        self.template_paths.insert(0, str(Path(__file__).with_name("templates")))

    def launch_browser(self) -> None:
        """Through a file in a private folder, since anyone can read a browser's command line."""
        page = Path(self.connection_dir, "open.html")
        page.write_text(f'<meta http-equiv="refresh" content="0;url={self.display_url}">', "utf-8")
        threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
