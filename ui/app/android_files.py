"""Opens and saves files through Android's own picker, since an app may not browse the storage.

The picker gives a document, which has no path, so files pass through the app's cache folder.
"""

import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO, cast

from kivy.clock import Clock

_REQUEST = 0xD1CE
_OK = -1  # Activity.RESULT_OK


def _activity() -> Any:
    from android import mActivity

    return mActivity


def ask_for_document(new_name: str, chosen: Callable[[Any], object]) -> None:
    """Shows the picker, and calls `chosen` on the UI thread unless it is cancelled.

    With a `new_name` it makes a new document, and without one it picks an existing one.
    """
    from android import activity
    from jnius import autoclass

    def answered(request: int, result: int, answer: Any) -> None:
        if request == _REQUEST:
            activity.unbind(on_activity_result=answered)
            if result == _OK:
                document = answer.getData()
                Clock.schedule_once(lambda _: chosen(document))

    intents = autoclass("android.content.Intent")
    intent = intents(intents.ACTION_CREATE_DOCUMENT if new_name else intents.ACTION_OPEN_DOCUMENT)
    intent.addCategory(intents.CATEGORY_OPENABLE)
    intent.setType("application/octet-stream" if new_name else "*/*")
    if new_name:
        intent.putExtra(intents.EXTRA_TITLE, new_name)
    activity.bind(on_activity_result=answered)
    _activity().startActivityForResult(intent, _REQUEST)


def _open(document: Any, mode: str) -> BinaryIO:
    from jnius import JavaException

    try:
        descriptor = _activity().getContentResolver().openFileDescriptor(document, mode)
    except JavaException as error:
        raise OSError(str(error)) from None
    return cast(BinaryIO, os.fdopen(descriptor.detachFd(), f"{mode}b"))


def _name(document: Any) -> str:
    row = _activity().getContentResolver().query(document, ["_display_name"], None, None, None)
    name = row.getString(0) if row.moveToFirst() else ""
    row.close()
    return os.path.basename(name or "") or "document"


def fetch(document: Any) -> Path:
    """Returns a copy of the document in the cache, which Android empties. Raises OSError."""
    path = Path(tempfile.mkdtemp(dir=_activity().getCacheDir().getAbsolutePath()), _name(document))
    with _open(document, "r") as source, path.open("wb") as copy:
        shutil.copyfileobj(source, copy)
    return path


def store(data: bytes, document: Any) -> str:
    """Writes into the document, and returns its name. Raises OSError."""
    with _open(document, "w") as file:
        file.write(data)
    return _name(document)
