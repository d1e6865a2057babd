"""Runs the site on a thread of its own, on one of this machine's addresses."""

import asyncio
import socket
import tempfile
import threading
from pathlib import Path

import uvicorn

from companion.core.errors import GameError
from companion.core.messages import Message, msg
from ui.phone import network
from ui.phone.routes import Site
from ui.phone.sessions import Sessions

USUAL_PORT = 8737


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
    """Serves phones until it is stopped. Make it, and call its methods, on the Controller's thread.

    The host's code never travels in the clear. If the players' address has no HTTPS and is not on
    loopback, the host gets a second port that has.
    """

    def __init__(
        self, sessions: Sessions, address: str, port: int | None = None, https: bool = False
    ) -> None:
        self.sessions, self.https, kept = sessions, https, sessions.devices.now
        listener = _listen(address, port, kept.port or USUAL_PORT)
        listening_on, self.port = listener.getsockname()
        self.address = network.address_for_phones(listening_on)
        self._site, self._loop = Site(sessions), network.new_event_loop()
        self._servers = {self._server(https): listener}
        self.host_port, self._host_root = kept.host_port, self.root
        if not (https or network.is_loopback(self.address)):
            self._open_host_port(address)
        sessions.host_url = lambda: self.host_url
        self._thread = threading.Thread(
            target=self._loop.run_until_complete, args=[self._serve()], name="phones", daemon=True
        )
        self._thread.start()

    def _open_host_port(self, address: str) -> None:
        try:
            server, root = self._server(https=True), f"https://{self.address}"
        except ImportError:  # where no certificate can be made, the players must still be served
            server, root, address = self._server(https=False), "http://127.0.0.1", "127.0.0.1"
        self._servers[server] = listener = _listen(address, None, self.host_port or USUAL_PORT + 1)
        self.host_port = listener.getsockname()[1]
        self._host_root = f"{root}:{self.host_port}/"

    def _server(self, https: bool) -> uvicorn.Server:
        with tempfile.TemporaryDirectory() as folder:
            certificate = Path(folder, "key.pem") if https else None
            if certificate:
                certificate.write_text(self.sessions.devices.certificate(self.address))
            config = uvicorn.Config(
                self._site.app, ws="none", lifespan="off", log_config=None, log_level="critical",
                timeout_graceful_shutdown=1, limit_concurrency=200, ssl_certfile=certificate,
                proxy_headers=False,
            )  # fmt: skip
            config.load()
        return uvicorn.Server(config)

    async def _serve(self) -> None:
        await asyncio.gather(*(one.serve([listener]) for one, listener in self._servers.items()))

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
    def host_url(self) -> str:
        """Returns the address that alone gives the GM's rights."""
        return f"{self._host_root}{self.sessions.devices.now.host_code}/"

    @property
    def phones(self) -> int:
        return len(self._site.streams)

    def replace_token(self) -> None:
        """Shuts out every player's phone until it scans the new code."""
        self.sessions.replace_code()

    def stop(self) -> None:
        self.sessions.close()
        self._loop.call_soon_threadsafe(self._site.stop)
        for server in self._servers:
            server.should_exit = True
        self._thread.join(2)
        if not self._thread.is_alive():
            self._loop.close()
