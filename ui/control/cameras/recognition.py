"""Reads photos with the profile in use, and teaches that profile the dice that people confirm."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

from calibration.keeping import keep
from calibration.profiles import Example, Profiles
from calibration.teaching import Taught
from ui.control.cameras.reading import fit_teacher, load_profile, read_photo
from ui.control.scheduling.signal import Signal
from ui.control.scheduling.worker import Attempt, Worker, WorkerJob
from ui.stored.settings import Settings
from ui.view.camera.draft import Draft
from vision.crops import Pixels
from vision.detect import Box
from vision.images import MOST_PIXELS
from vision.reading import Reading


class Recognition:
    """Reads photos and learns dice, each on a worker of its own."""

    def __init__(self, folder: Path, settings: Settings, photos: Worker, teaching: Worker) -> None:
        self.profiles, self._kept = Profiles(folder), folder / "corrected-photos"
        self.teacher: Taught | None = None  # what the profile in use has taught, once it is fitted
        self.changed: Signal[[]] = Signal()
        self._settings, self._photos, self._teaching = settings, photos, teaching
        self._fitting: WorkerJob | None = None

    @property
    def profile(self) -> str:
        return self._settings.now.profile

    def examples(self) -> list[Example]:
        """Returns the dice of the profile in use. Raises GameError if it cannot be read."""
        return load_profile(self.profiles, self.profile)

    def read(
        self,
        photo: Path | bytes,
        kind: str,
        done: Callable[[Reading, Pixels], object],
        most_pixels: int = MOST_PIXELS,
        attempt: Attempt | None = None,
        due: int | None = None,
    ) -> WorkerJob:
        """Loads and reads a photo in the background. `due` is how many dice it must show, if known."""
        work = partial(read_photo, photo, most_pixels, kind, due, self.teacher)
        return self._photos.submit(work, lambda result: done(*result), attempt)

    def use(self, name: str) -> None:
        """Makes this the profile in use, creating it if need be. An empty name uses none."""
        if name:
            self.profiles.create(name)
        self._settings.change(profile=name)
        self.refit()

    def refit(self) -> None:
        """Fits the teacher to the profile in use, in the background."""
        if self._fitting:
            self._fitting.cancel()
        if examples := self.examples():
            self._fitting = self._teaching.submit(partial(fit_teacher, examples), self._fitted)
        else:
            self._fitted(None)

    def learn(self, draft: Draft, kind: str, whole: bool = False) -> None:
        """Learns from the dice that a person checked or, if they vouch for it, the `whole` draft."""
        assert draft.picture is not None
        dice, taught = [], defaultdict[str, list[tuple[Box, int]]](list)
        for slot in draft.slots:
            if slot.value is not None:
                dice.append((own := f"d{slot.sides}" if slot.sides else kind, slot.box, slot.value))
                if self.profile and slot.box and (whole or slot.checked):
                    taught[own].append((slot.box, slot.value))
        if taught:
            self.examples()  # an unreadable profile is reported, not overwritten
            for own, examples in taught.items():
                self.profiles.add_throw(self.profile, draft.picture, own, examples)
            self.refit()
        if self._settings.now.keep_photos and draft.checked:
            keep(self._kept, draft.picture, dice)

    def _fitted(self, teacher: Taught | None) -> None:
        self.teacher = teacher
        self.changed.emit()
