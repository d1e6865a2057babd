"""Runs the site on a thread of its own, on one of this machine's addresses."""

import socket
import tempfile
import threading
from pathlib import Path

import uvicorn

from companion.errors import GameError
from companion.messages import Message, msg
from ui.phone import network
from ui.phone.routes import Site
from ui.phone.sessions import Sessions

USUAL_PORT = 8737
CERTIFICATE = msg(
    "The browser will warn that the connection is not private, because the certificate was made "
    "here. Choose Advanced or Show Details, and go on to the page."
)


def nobody_hint(port: int) -> Message:
    return msg(
        "No phone has joined yet. It must be on the same network, and not on a guest Wi-Fi, "
        "which keeps devices apart. This computer's firewall must let port {port} in.",
        port=port,
    )


def _listen(address: str, port: int | None, usual: int = USUAL_PORT) -> socket.socket:
    try:
        return socket.create_server((address, usual if port is None else port))
    except (OSError, TypeError) as error:
        if port is None:
            return _listen(address, 0)
        why = getattr(error, "strerror", None) or str(error)
        raise GameError(
            msg("Phones cannot be served on {address}: {why}.", address=address, why=why)
        ) from None


class Server:
    """Serves phones until it is stopped. Make it, and call its methods, on the Controller's thread."""

    def __init__(
        self, sessions: Sessions, address: str, port: int | None = None, https: bool = False
    ) -> None:
        self.sessions, self.https = sessions, https
        listener = _listen(address, port, sessions.devices.now.port or USUAL_PORT)
        listening_on, self.port = listener.getsockname()
        self.address = network.address_for_phones(listening_on)
        self._site, self._loop = Site(sessions), network.new_event_loop()
        with tempfile.TemporaryDirectory() as folder:
            certificate = Path(folder, "key.pem") if https else None
            if certificate:
                certificate.write_text(sessions.devices.certificate(self.address))
            config = uvicorn.Config(
                self._site.app, ws="none", lifespan="off", log_config=None, log_level="critical",
                timeout_graceful_shutdown=1, limit_concurrency=200, ssl_certfile=certificate,
            )  # fmt: skip
            config.load()
        self._server = uvicorn.Server(config)
        serving = self._server.serve([listener])
        self._thread = threading.Thread(
            target=self._loop.run_until_complete, args=[serving], name="phones", daemon=True
        )
        self._thread.start()

    @property
    def token(self) -> str:
        return self.sessions.devices.now.code

    @property
    def root(self) -> str:
        return f"http{'s' * self.https}://{self.address}:{self.port}/"

    @property
    def url(self) -> str:
        return f"{self.root}{self.token}/"

    @property
    def phones(self) -> int:
        return len(self._site.streams)

    def replace_token(self) -> None:
        """Shuts out every phone at the table until it scans the new code."""
        self.sessions.replace_code()

    def stop(self) -> None:
        self.sessions.close()
        self._loop.call_soon_threadsafe(self._site.stop)
        self._server.should_exit = True
        self._thread.join(2)
        if not self._thread.is_alive():
            self._loop.close()
