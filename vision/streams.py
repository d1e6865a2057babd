"""Finds out why a network camera gives no pictures, by asking it once more."""

import base64
import socket
from contextlib import closing, suppress
from enum import Enum, auto
from http.client import HTTPConnection, HTTPException
from urllib.parse import unquote, urlsplit

PATIENCE = 3.0  # seconds


class StreamFault(Enum):
    LOGIN = auto()  # it wants a name and a password, or other ones
    WEB_PAGE = auto()  # the address is that of a page for people, which probably shows the video


def stream_fault(address: str) -> StreamFault | None:
    """Returns what the camera at an `http` or `rtsp` address has against it, if it answers at all."""
    with suppress(OSError, ValueError, HTTPException):
        url = urlsplit(address)
        if url.scheme == "rtsp":
            with socket.create_connection((url.hostname, url.port or 554), PATIENCE) as camera:
                bare = url._replace(netloc=url.netloc.rpartition("@")[2]).geturl()
                camera.sendall(f"DESCRIBE {bare} RTSP/1.0\r\nCSeq: 1\r\n\r\n".encode())
                return StreamFault.LOGIN if b" 401 " in camera.recv(64) else None
        if url.scheme == "http" and url.hostname:
            login = base64.b64encode(unquote(f"{url.username}:{url.password}").encode()).decode()
            with closing(HTTPConnection(url.hostname, url.port, timeout=PATIENCE)) as web:
                path = url._replace(scheme="", netloc="").geturl() or "/"
                web.request(
                    "GET", path, headers={"Authorization": f"Basic {login}"} if url.username else {}
                )
                answer = web.getresponse()
                if answer.status in (401, 403):
                    return StreamFault.LOGIN
                if answer.status < 400 and answer.headers.get_content_type() == "text/html":
                    return StreamFault.WEB_PAGE
    return None
