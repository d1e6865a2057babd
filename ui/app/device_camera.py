"""Frames through Kivy's camera provider, for Android, where OpenCV cannot open a camera."""

import queue
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from kivy.app import App
from kivy.clock import Clock

from vision.camera import STALLED, Frame
from vision.images import PictureError, Problem

RESOLUTION = (1280, 720)


class Permission:
    """Asks once, when a camera is first wanted. A refusal reads as a missing camera."""

    def __init__(self) -> None:
        self._asked = False

    def __call__(self) -> bool:
        from android import permissions

        if not permissions.check_permission(permissions.Permission.CAMERA) and not self._asked:
            self._asked = True
            permissions.request_permissions([permissions.Permission.CAMERA])
        return bool(permissions.check_permission(permissions.Permission.CAMERA))


def _provider(index: int) -> Any:
    from kivy.core.camera import Camera

    return Camera(index=index, resolution=RESOLUTION, stopped=True)


_PERMISSION = Permission()


def device_frames(
    source: str,
    provider: Callable[[int], Any] = _provider,
    allowed: Callable[[], bool] = _PERMISSION,
) -> Iterator[Frame]:
    """Yields the frames of the camera with this index, until the app is paused.

    The camera lives on the UI thread. Its texture is read, since `read_frame` is broken on Android.
    """
    arrived: queue.Queue[Any] = queue.Queue()
    cameras: list[Any] = []

    def grab(camera: Any) -> None:
        if arrived.empty():
            width, height = camera.texture.size
            rows = np.frombuffer(camera.texture.pixels, np.uint8).reshape(height, width, 4)
            flipped = camera.texture.uvsize[1] < 0
            arrived.put(rows[:: 1 if flipped else -1, :, :3])

    def start(_: float) -> None:
        try:
            if not allowed():
                raise PermissionError
            cameras.append(provider(int(source)))
            cameras[0].bind(on_texture=grab)
            cameras[0].start()
        except Exception:  # Java's errors have no common Python type
            arrived.put(None)

    def stop(_: object) -> None:
        starting.cancel()
        arrived.put(None)
        while cameras:
            camera = cameras.pop()
            camera.stop()
            getattr(camera, "_release_camera", lambda: None)()

    app, starting = App.get_running_app(), Clock.create_trigger(start)
    app.fbind("on_pause", stop)  # called at once, whereas the clock stands still during a pause
    starting()
    began = time.monotonic()
    try:
        while (pixels := arrived.get(timeout=2 * STALLED)) is not None:
            yield Frame(np.ascontiguousarray(pixels), time.monotonic() - began)
    except queue.Empty:
        pass
    finally:
        Clock.schedule_once(stop)
        Clock.schedule_once(lambda _: app.funbind("on_pause", stop))
    raise PictureError(Problem.NO_CAMERA)
