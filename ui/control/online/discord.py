"""Discord's webhooks: which addresses are theirs, how a message is written, and how it is sent."""

import json
import re
import secrets
import sys
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from companion.core.errors import Malformed
from companion.core.messages import msg

LONGEST_TEXT = 950  # characters, which escaping can double; Discord takes 2,000
PATIENCE = 15  # seconds
SUPPRESS_EMBEDS = 4  # the flag that keeps a link in someone's name from being previewed

_DISCORD = r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d+)?/webhooks/\d+/[\w-]+"
_THIS_MACHINE = r"http://(?:127\.0\.0\.1|localhost)(?::\d{1,5})?(?:/[\w./-]*)?"
_ADDRESS = re.compile(rf"({_DISCORD}|{_THIS_MACHINE})/?(?:\?([\w=&]*))?", re.ASCII)
_MARKDOWN = re.compile(r"[\\*_~`|\[\]<@]|:(?=\S)|^[>#-]|(?<=\d)\.(?= )")


class Post(NamedTuple):
    text: str
    picture: bytes = b""  # a JPEG


class Reply(NamedTuple):
    status: int  # 0 if there was no answer
    wait: float = 0  # seconds that Discord asks for before the next message
    why: str = ""  # Discord's own words for an error


def checked_address(text: str) -> str:
    """Returns a webhook's address as it is used. Raises Malformed, which never quotes it.

    Besides Discord's own, it may be a program on this machine that passes messages on.
    """
    if not (found := _ADDRESS.fullmatch(text.strip().strip("<>\"'"))):
        raise Malformed(msg("That is not a webhook's address. In Discord, use Copy Webhook URL."))
    thread = re.search(r"\bthread_id=\d+", found[2] or "")
    return f"{found[1]}?wait=true{f'&{thread[0]}' if thread else ''}"  # or a failure goes untold


def escaped(text: str) -> str:
    """Returns one line that Discord shows just as it is."""
    line = " ".join(text.split())
    line = line if len(line) <= LONGEST_TEXT else f"{line[:LONGEST_TEXT]}…"
    return _MARKDOWN.sub(r"\\\g<0>", line)


def _encoded(post: Post) -> tuple[str, bytes]:
    """Returns the content type and the body of the request that makes a post."""
    fields = {
        "content": escaped(post.text),
        "allowed_mentions": {"parse": []},
        "flags": SUPPRESS_EMBEDS,
    }
    if not post.picture:
        return "application/json", json.dumps(fields).encode()
    payload = json.dumps(fields | {"attachments": [{"id": 0, "filename": "dice.jpg"}]})
    boundary = secrets.token_hex(16)
    part = f"--{boundary}\r\nContent-Disposition: form-data; name="
    head = (
        f'{part}"payload_json"\r\nContent-Type: application/json\r\n\r\n{payload}\r\n'
        f'{part}"files[0]"; filename="dice.jpg"\r\nContent-Type: image/jpeg\r\n\r\n'
    )
    body = head.encode() + post.picture + f"\r\n--{boundary}--\r\n".encode()
    return f"multipart/form-data; boundary={boundary}", body


def _open(address: str, content_type: str, body: bytes) -> Any:
    """Makes one request, and returns the response whatever its status. It follows no redirect."""
    from urllib import request

    asked = request.Request(address, body, {"Content-Type": content_type})
    if sys.platform == "emscripten":  # the browser makes the request
        return request.urlopen(asked, timeout=PATIENCE)
    import ssl

    import certifi

    opener = request.OpenerDirector()
    opener.addheaders = [("User-Agent", "DiceCompanion")]  # Discord turns Python's own away
    opener.add_handler(request.HTTPHandler())
    if urlsplit(address).scheme == "https":
        opener.add_handler(request.ProxyHandler())
        context = ssl.create_default_context(cafile=certifi.where())
        opener.add_handler(request.HTTPSHandler(context=context))
    return opener.open(asked, timeout=PATIENCE)


def _seconds(*given: object) -> float:
    """Returns the first of these that is a number of seconds, or 0."""
    numbers = (str(one) for one in given if re.fullmatch(r"[0-9]{1,6}(\.[0-9]+)?", str(one)))
    return float(next(numbers, 0))


def send(address: str, post: Post) -> Reply:
    """Sends a post, as a worker's job. It raises nothing, since an error could quote the address."""
    try:
        with _open(address, *_encoded(post)) as response:
            status, headers, body = response.status, response.headers, response.read(10_000)
    except Exception as error:
        return Reply(getattr(error, "code", 0))
    spent = status == 429 or headers.get("X-RateLimit-Remaining") == "0"
    asked = re.search(rb'"retry_after": *([0-9.]+)', body) if status == 429 else None
    reset = headers.get("Retry-After"), headers.get("X-RateLimit-Reset-After")
    why = re.search(rb'"message": *"([ !#-~]{1,150})"', body)
    wait = _seconds(asked and asked[1].decode(), *reset) if spent else 0
    return Reply(status, wait, why[1].decode() if why else "")
