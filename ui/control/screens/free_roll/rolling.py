"""One device's way of getting rolls into a game of Free roll: by photo, by checking, or by hand."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from companion.core.errors import Illegal, Outdated
from companion.core.faces import Face
from companion.core.game import Source
from companion.core.messages import Message, msg
from companion.free_roll.follower import FreeRollFollower
from companion.free_roll.formula import Formula
from companion.free_roll.pending import Pending
from companion.free_roll.rules import Call
from ui.commands.free_roll import UNCHECKED
from ui.control.devices.device import Device
from ui.control.play.open_game import MOVED_ON, OpenGame
from ui.control.play.roll_entry import REPEATED, same_throw
from ui.view.camera.draft import Draft, Slot
from ui.view.camera.wording import DOUBTS
from ui.view.free_roll.state import Unchecked
from vision.crops import Pixels
from vision.reading import Doubt, Reading


class RollInput:
    """Holds the device's own photo until it is entered. The camera's reading is shared by all devices."""

    def __init__(self, game: OpenGame, device: Device) -> None:
        assert isinstance(game.follower, FreeRollFollower)
        self.game, self._follower, self.roller = game, game.follower, game.follower.roller
        self._device, self._sides = device, game.table.start.sides
        self._photo: Draft | None = None
        self._last_photo: tuple[Slot, ...] = ()
        self._latest = self.roller.position.latest

    @property
    def who(self) -> str | None:
        """Returns the player whose own phone this is, or None for any other device."""
        return self._device.role.name if self._device.role.kind == "player" else None

    @property
    def name(self) -> str:
        return self.roller.name if self.who is None else self.who

    @property
    def pending(self) -> Pending:
        return self.roller.next_of(self.who)

    @property
    def draft(self) -> Draft | None:
        """Returns the dice that this device is to check."""
        own = self._device.role.runs_table or (self.who and self._is_next_on_table())
        return self._photo or (self.game.entry.draft if own else None)

    def _is_next_on_table(self) -> bool:
        return self._follower.next_throw().call.by.casefold() == self.name.casefold()

    @property
    def unchecked(self) -> Unchecked | None:
        if (draft := self.draft) is None:
            return None
        if draft.doubtful:
            return Unchecked(draft, _question(draft.slots[draft.doubtful[0]]), usable=False)
        if not draft.slots:
            return Unchecked(draft, draft.left_out or msg("I see no dice in the photo."), False)
        pending, new = self._new_in(draft)
        wrong = pending.why_not(new.faces(self._sides))
        return Unchecked(draft, wrong or draft.note or msg("Are these the dice?"), not wrong)

    def catch_up(self) -> None:
        """Drops a photo that waits for a check, once its person has rolled in another way."""
        before, self._latest = self._latest, self.roller.position.latest
        if self._latest and self._latest != before and self._latest.call.by == self.name:
            self._photo = None

    def read_from(self, at: int) -> Draft | None:
        """Returns what roll number `at` was read from, if nothing has happened since that reading."""
        read, position = self.game.entry.latest_reading, self.roller.position
        if not (read and position.latest and at == position.rolls - 1):
            return None
        own = Counter(read.faces(position.sides)) <= Counter(position.latest.all_faces)
        return read if own and read.picture is not None else None

    def pictured(self, at: int, place: int) -> tuple[Draft, int] | None:
        """Returns the reading that shows a die, and the die's place in it. A die with a twin has none."""
        if at == UNCHECKED:
            return (draft, place) if (draft := self.draft) else None
        if (read := self.read_from(at)) is None:
            return None
        faces, shown = self.roller.roll_at(at).all_faces, read.faces(self._sides)
        alone = 0 <= place < len(faces) and faces.count(faces[place]) == 1
        return (read, shown.index(faces[place])) if alone and faces[place] in shown else None

    def fix(self, at: int, place: int, face: Face | None) -> None:
        """Corrects a die, or with None removes it. The reader is taught what it has misread."""
        if at == UNCHECKED:
            self._settle(place, face)
            return
        pictured, version = self.pictured(at, place), self.game.table.version
        self.roller.fix(at, place, face)
        if pictured and face and version != self.game.table.version:
            draft = pictured[0].setting(pictured[1], face.value, face.sides)
            self.game.entry.remember(draft)
            self.game.learn(draft)

    def photo_read(self, reading: Reading, pixels: Pixels) -> None:
        """Enters a photo of sure dice that are the right ones, and keeps any other for checking."""
        if not self._sides:  # every die counts, so one of no known kind is asked about
            dice = (replace(d, doubt=Doubt.KIND) if d.value is None else d for d in reading.dice)
            reading = replace(reading, dice=tuple(dice))
        draft, last = (
            Draft.of(reading, pixels, Source.PHOTO, self._sides),
            self.roller.position.latest,
        )
        faces = sorted(draft.faces(self._sides))
        filmed = last and last.source is Source.CAMERA and sorted(last.all_faces) == faces
        repeated = filmed or (last and same_throw(self._last_photo, draft.slots))
        self._photo = replace(draft, note=REPEATED if repeated else None)
        self._last_photo = draft.slots
        self._use_if_sure()

    def _settle(self, place: int, face: Face | None) -> None:
        """Settles one of the dice that wait for a check. The last doubt to be settled enters them."""
        if (old := self.draft) is None or not 0 <= place <= len(old.slots):
            raise Outdated(MOVED_ON)
        if face:
            self.roller.position.check_faces([face])
        draft = old.setting(place, face.value, face.sides) if face else old.setting(place, None)
        if self._photo:
            self._photo = replace(draft, note=old.note)
        else:
            self.game.entry.show(draft)
        if not draft.slots:
            self.discard()
        elif place in old.doubtful and not (self._follower.misses_kept() and not self._photo):
            self._use_if_sure()

    def use(self) -> None:
        if (unchecked := self.unchecked) is None:
            raise Outdated(MOVED_ON)
        if not unchecked.usable:
            raise Illegal(unchecked.problem)
        pending, new = self._new_in(unchecked.draft)
        self.roller.throw(pending, new.faces(self._sides), new.source)
        if not self._photo:
            self._follower.entered(pending)
        self._photo = None
        self.game.entry.remember(new)
        if new.checked and new.picture is not None:
            self.game.learn(unchecked.draft)

    def call(self, formula: Formula, name: str, by: str | None) -> None:
        own = by is None or self.who is not None
        self.roller.call(Call(self.name if own else by or "", formula, name))
        self._ask_afresh()

    def cancel(self) -> None:
        self.roller.cancel(self.pending.call.by)
        self._ask_afresh()

    def _ask_afresh(self) -> None:
        """Drops what was said against the dice that wait, since they are now for another roll."""
        if self._photo and not self._photo.slots:
            self._photo = None
        if draft := self.game.entry.draft:
            self.game.entry.show(replace(draft, note=None))

    def discard(self) -> None:
        if self.draft and not self._photo:
            self._follower.dismiss()
            self.game.entry.show(None)
        self._photo = None

    def enter(self, pending: Pending, faces: Sequence[Face], source: Source = Source.TYPED) -> None:
        """Enters dice that were not read, in place of any photo that waits."""
        with self.game.changing():
            self.roller.throw(pending, faces, source)
            self._photo = None

    def roll_virtually(self, pending: Pending, shapes: Sequence[int]) -> None:
        self.enter(pending, pending.rolled(shapes, self._device.controller.rng), Source.VIRTUAL)

    def _new_in(self, draft: Draft) -> tuple[Pending, Draft]:
        """Returns the roll that a draft belongs to, and its dice without any that are counted already."""
        if not self._photo:
            return self._follower.next_throw(), draft
        new = self.pending.new_among(draft.faces(self._sides))
        return self.pending, replace(draft, slots=tuple(draft.slots[place] for place in new))

    def _use_if_sure(self) -> None:
        unchecked = self.unchecked
        if not unchecked or not unchecked.usable or unchecked.draft.note:
            return
        if self._photo and self.pending.may_repeat(self._photo.faces(self._sides)):
            self._photo = replace(self._photo, note=msg("Some of these may be counted already."))
        else:
            self.use()


def _question(slot: Slot) -> Message:
    assert slot.doubt
    if slot.doubt is not Doubt.KIND:
        return DOUBTS[slot.doubt]
    return msg("Is this a d{n}?", n=slot.sides) if slot.sides else msg("What kind of die is this?")
