"""What a source, the text that says where frames come from, stands for.

It is a webcam's index (`0`), device (`/dev/video0`) or name (`camera:HD Pro Webcam`), a stream's
address, or the path of a video or a photo.
"""

import os
import re

NAMED = "camera:"
_PHOTO = re.compile(r"\.(jpe?g|png|webp|avif|hei[cf]|bmp|tiff?|ppm)$", re.I)
_BARE_ADDRESS = re.compile(
    r"""([^\s/\\:]+:\S*@)?
    ( ([\w.-]+|\[[\da-f:]+\]):(?P<port>\d{1,5}) | (\d{1,3}\.){3}\d{1,3} | localhost | [\w.-]+\.local )
    ([/?]\S*)?""",
    re.I | re.X,
)
_RTSP_PORTS = ("554", "8554")
_LOGIN = re.compile(r"^((?:\w+://)?[^\s/\\:]+:)(?!//|\\).*@")
_SECRET_PARAMETER = re.compile(r"([?&;_/](?:password|passwd|pass|pwd|token|key)=)[^&;]*", re.I)


def is_index(source: str) -> bool:
    return source.isascii() and source.isdigit() and len(source) < 4


def is_webcam(source: str) -> bool:
    return is_index(source) or source.startswith((NAMED, "/dev/video"))


def stream_address(source: str) -> str | None:
    """Returns the full address if the source is a stream. Its `http://` may have been left out."""
    if "://" in source:
        return source
    bare = _BARE_ADDRESS.fullmatch(source)
    if not bare or is_webcam(source) or os.path.exists(source):
        return None
    return f"{'rtsp' if bare['port'] in _RTSP_PORTS else 'http'}://{source}"


def is_file(source: str) -> bool:
    return not (is_webcam(source) or stream_address(source))


def is_photo(source: str) -> bool:
    return is_file(source) and bool(_PHOTO.search(source))


def without_password(source: str) -> str:
    """Returns the source as it may be shown, with a stream's password starred out."""
    if not stream_address(source):
        return source
    return _SECRET_PARAMETER.sub(r"\1***", _LOGIN.sub(r"\1***@", source))
