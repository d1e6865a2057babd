"""Passes confirmed and corrected dice to the profile in use, and keeps the reader taught."""

from pathlib import Path

from calibration.keeping import keep
from calibration.profiles import ProfileError, Profiles
from calibration.teaching import teach
from companion.errors import GameError
from ui.app.eye import Eye
from ui.app.worker import Worker
from ui.settings import Settings
from ui.view.draft import Draft
from ui.view.pictures import profile_problem
from vision.judge import Sighting
from vision.read import Reader, Teacher


class Learning:
    def __init__(self, folder: Path, eye: Eye, preferences: Settings) -> None:
        self.profiles, self.kept = Profiles(folder), folder / "corrected-photos"
        self.worker = Worker("teaching")
        self._eye, self._preferences = eye, preferences
        self._reader: Reader | None = None
        self._seen: dict[bytes, list[Sighting]] = {}

    @property
    def profile(self) -> str:
        return self._preferences.now.profile

    def use(self, name: str) -> None:
        """An empty name uses no profile."""
        if name:
            self.profiles.create(name)
        self._preferences.change(profile=name)
        self.refresh()

    def count(self) -> int:
        try:
            return len(self.profiles.open(self.profile)) if self.profile else 0
        except ProfileError as error:
            raise GameError(profile_problem(error)) from None

    def refresh(self) -> None:
        if not self.count():
            self.worker.cancel()
            self._eye.set_teacher(None)
            return
        examples = self.profiles.open(self.profile)

        def work() -> Teacher:
            self._reader = self._reader or Reader()
            return teach(self._reader, examples, self._seen)

        self.worker.submit(work, self._eye.set_teacher)

    def learn(self, draft: Draft, kind: str, whole: bool = False) -> None:
        """From the dice that a person checked or, if they vouch for it, the `whole` draft."""
        assert draft.picture is not None
        slots = [slot for slot in draft.slots if slot.value and (whole or slot.checked)]
        dice = [(slot.box, slot.value) for slot in slots if slot.box and slot.value]
        if self.profile and dice:
            self.count()  # an unreadable profile is reported, not overwritten
            self.profiles.add_throw(self.profile, draft.picture, kind, dice)
            self.refresh()
        if self._preferences.now.keep_photos and draft.checked:
            keep(self.kept, draft.picture, kind, [(s.box, s.value) for s in draft.slots if s.value])
