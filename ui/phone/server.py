"""Runs the site on a thread of its own, on one of this machine's addresses."""

import asyncio
import tempfile
import threading
from pathlib import Path

import uvicorn

from companion.core.errors import GameError
from companion.core.messages import msg
from ui.phone import network
from ui.phone.routes import Site
from ui.phone.sessions import Sessions

USUAL_PORT = 8737


def _listen(address: str, port: int | None, usual: int = USUAL_PORT) -> network.Listener:
    try:
        return network.Listener(address, usual if port is None else port)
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
    loopback, the host gets a second port that has. Where HTTPS cannot start, the players are served
    without it, and the host on loopback. `plain_root` never has HTTPS, for programs on this machine
    that refuse a self-signed certificate.
    """

    def __init__(
        self, sessions: Sessions, address: str, port: int | None = None, https: bool = False
    ) -> None:
        self.sessions, kept = sessions, sessions.devices.now
        listener = _listen(address, port, kept.port or USUAL_PORT)
        listening_on, self.port = listener.getsockname()
        self.address = network.address_for_phones(listening_on)
        self._site, self._loop = Site(sessions), network.new_event_loop()
        secure = self._secure_server() if https else None
        self.https, self._servers = bool(secure), {secure or self._server(): listener}
        self.host_port, self._host_root, self.plain_root = kept.host_port, self.root, self.root
        if self.https:
            self.plain_root = self._open_second_port(None, address)
        elif not network.is_loopback(self.address):
            self._host_root = self._open_second_port(self._secure_server(), address)
        self._thread = threading.Thread(target=self._run, name="phones", daemon=True)
        self._thread.start()

    def _open_second_port(self, secure: uvicorn.Server | None, address: str) -> str:
        """Serves HTTPS on the address or, without that, plain HTTP on loopback. Returns the root."""
        listener = _listen(
            address if secure else "127.0.0.1", None, self.host_port or USUAL_PORT + 1
        )
        self._servers[secure or self._server()], self.host_port = (
            listener,
            listener.getsockname()[1],
        )
        site = f"https://{self.address}" if secure else "http://127.0.0.1"
        return f"{site}:{self.host_port}/"

    def _secure_server(self) -> uvicorn.Server | None:
        try:
            with tempfile.TemporaryDirectory() as folder:
                certificate = Path(folder, "key.pem")
                certificate.write_text(self.sessions.devices.certificate(self.address))
                return self._server(certificate)
        except Exception:  # a library that is missing or does not load, or a damaged certificate
            self.sessions.devices.change(certificate=None)
            return None

    def _server(self, certificate: Path | None = None) -> uvicorn.Server:
        config = uvicorn.Config(
            self._site.app, ws="none", lifespan="off", log_config=None, log_level="critical",
            timeout_graceful_shutdown=1, limit_concurrency=200, ssl_certfile=certificate,
            proxy_headers=False,
        )  # fmt: skip
        config.load()
        return uvicorn.Server(config)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        await asyncio.gather(*(one.serve([listener]) for one, listener in self._servers.items()))
        await asyncio.gather(*(listener.hang_up() for listener in self._servers.values()))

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

    def stop(self) -> None:
        self.sessions.close()
        self._site.stop()
        for server in self._servers:
            server.should_exit = True
        self._thread.join(2)
