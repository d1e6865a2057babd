"""The commands that read photos. They import OpenCV only when they run."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.core.errors import GameError, unwritable
from companion.core.messages import Message, msg
from ui.cli.formulas import AskedRoll
from ui.cli.options import AsJson, Asked, DataDir, Dice, Kind, Profile, chosen_folder
from ui.cli.output import Output, complain, each, fail, show, with_progress

if TYPE_CHECKING:
    from calibration.scoring import Score
    from vision.crops import Pixels
    from vision.read import Reader
    from vision.reading import Die, Reading

Models = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Other models than the shipped ones.")
]


def make_reader(
    folder: Path, profile: str | None, as_json: bool, models: Path | None = None
) -> "Reader":
    """Returns a reader that has been taught the profile, or ends the command."""
    from calibration.profiles import Profiles
    from calibration.teaching import teach
    from ui.control.cameras.reading import load_profile, load_reader

    name = str(models or "dice-companion")
    try:
        reader, name = load_reader(models), str(profile)
        if profile:
            reader.teacher = teach(reader, load_profile(Profiles(folder), profile))
    except GameError as error:
        fail(name, error.message, as_json)
    return reader


def _die_in_words(die: "Die", game: Kind | None) -> str:
    face = f"{die.kind}={die.face}" if die.face and game is Kind.ANY else die.face
    return f"{face or msg('other')}{'' if die.sure else '?'}"


def in_words(reading: "Reading", game: Kind | None = None) -> Message:
    """Returns the values in rising order. With `--dice any`, each follows its die's kind."""
    dice = sorted(reading.dice, key=lambda die: 99 if die.value is None else die.value)
    faces = " ".join(_die_in_words(die, game) for die in dice)
    if not dice:
        return msg("no dice")
    return (
        msg("{dice} (sure)", dice=faces)
        if reading.sure
        else msg("{dice} (please check)", dice=faces)
    )


def _save(path: Path, picture: "Pixels") -> None:
    from calibration.store import write_whole
    from vision.images import jpeg

    try:
        write_whole(path, jpeg(picture))
    except OSError as error:
        raise GameError(unwritable(path, error)) from None


def scan(
    context: typer.Context,
    photos: Annotated[list[str], typer.Argument(metavar="PHOTO...")],
    dice: Dice = None,
    roll: Asked = None,
    profile: Profile = None,
    annotate: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write each photo there with its reading drawn on."),
    ] = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Read the dice in photos."""
    from ui.control.cameras.reading import load_photo
    from vision.annotate import annotate as draw

    asked = AskedRoll(roll, dice)
    reader = make_reader(chosen_folder(context, data_dir), profile, as_json)
    taken = {Path(name).absolute() for name in photos}

    def handle(name: str) -> Output:
        photo = load_photo(Path(name))
        reading = reader.read(photo.pixels, asked.kind)
        data = {"image": name, **reading.moved(photo.scale).summary(), **asked.summary(reading)}
        if annotate:
            stem, copy = Path(name).stem[:60], 1
            while (
                out := annotate / f"{stem}.read{copy if copy > 1 else ''}.jpg"
            ).absolute() in taken:
                copy += 1
            taken.add(out.absolute())
            _save(out, draw(photo.pixels, reading))
            data["annotated"] = str(out)
        return Output(data, [f"{name}: {in_words(reading, asked.kind)}{asked.in_words(reading)}"])

    each(with_progress(photos), handle, as_json)


def _score_line(name: str, score: "Score") -> Message:
    def share(part: int, whole: int) -> str:
        return f"{part}/{whole} ({part / whole:.1%})" if whole else "0/0"

    return msg(
        "{name}: photos right {photos}, dice right {dice}, sure {sure}, silent errors {silent}",
        name=name,
        photos=share(score.photos_right, score.photos),
        dice=share(score.dice_right, score.dice),
        sure=share(score.sure, score.photos),
        silent=score.silent_errors,
    )


def evaluate(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(metavar="FOLDER")],
    dice: Dice = None,
    profile: Profile = None,
    sheet: Annotated[
        Path, typer.Option(metavar="FILE", help="Where the failures go, as a JPEG.")
    ] = Path("failures.jpg"),
    models: Models = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Score the reader on labelled photos, and draw a contact sheet of its failures."""
    from calibration import scoring
    from ui.control.cameras.reading import load_photo

    try:
        photos = scoring.labelled_photos(folder)
    except scoring.LabelError as error:
        fail(
            str(error.file),
            msg("line {line}: This is not a photo's label.", line=error.line),
            as_json,
        )
    except OSError as error:
        fail(str(folder), msg("The file cannot be read: {why}.", why=error.strerror), as_json)
    if not photos:
        fail(str(folder), msg("No labels.jsonl with photos is in or under this folder."), as_json)
    reader = make_reader(chosen_folder(context, data_dir), profile, as_json, models)
    kind, total, parts = (
        dice or scoring.game_kind(photos),
        scoring.Score(),
        dict[str, scoring.Score](),
    )
    wrong, unread, tiles = [], [], list["Pixels"]()
    for photo in with_progress(photos):
        name, truth = str(photo.path).removeprefix(f"{folder}/"), photo.values(kind)
        try:
            pixels = load_photo(photo.path).pixels
        except GameError as error:
            complain(str(photo.path), error.message, as_json=False)
            unread.append(name)
            continue
        reading = reader.read(pixels, kind)
        parts.setdefault(str(Path(name).parent), scoring.Score()).add(photo.faces(kind), reading)
        if not total.add(photo.faces(kind), reading):
            wrong.append(
                {"image": name, "labelled": truth, "read": reading.values, "sure": reading.sure}
            )
            if len(tiles) < scoring.MOST_TILES:
                tiles.append(scoring.failure_tile(pixels, reading, name, truth))
    lines = [_score_line(name, part) for name, part in parts.items() if len(parts) > 1]
    lines.append(_score_line(str(folder), total))
    if tiles:
        try:
            _save(sheet, scoring.contact_sheet(tiles))
        except GameError as error:
            fail(str(folder), error.message, as_json)
        lines.append(msg("The failures are drawn in {file}.", file=str(sheet)))
    data = {
        "folder": str(folder),
        "kind": kind,
        **asdict(total),
        "failures": wrong,
        "unread": unread,
    }
    show(Output(data | {"sheet": str(sheet) if tiles else None}, lines), as_json)
    if unread:
        raise typer.Exit(1)
