"""Choosing what a device is at the table, and the screen from which phones join."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from companion.core.messages import Message, msg, plural, verbatim
from ui.commands.phones import (
    ChooseRole,
    FreeSeat,
    ReplaceCode,
    ServePhones,
    ShowHostCode,
    StopServing,
)
from ui.commands.settings import ShowSettings
from ui.view.blocks import (
    Action,
    Block,
    Blocks,
    Box,
    Button,
    Copy,
    Dialog,
    Field,
    Grid,
    Icon,
    Text,
    aside,
    blocks,
    chip,
    choice,
    column,
    flow,
    panel,
    qr_code,
    row,
    switch,
)
from ui.view.screen import View, page
from ui.view.theme import PADDING, Room, Tone

WHO, PHONES, HOST_CODE = msg("Who is this device?"), msg("Phones"), msg("The GM's code")
KEEP_IT = msg("It opens your Systems, your notes and every run, so keep it from the players.")
CERTIFICATE = msg(
    "The browser will warn that the connection is not private, because the certificate was made "
    "here. Choose Advanced or Show Details, and go on to the page."
)
NO_HTTPS = msg("HTTPS cannot start here, so a phone can take photos but cannot be a live camera.")


@dataclass(frozen=True)
class Serving:
    """How phones are being served."""

    url: str  # for the players
    host_url: str  # for the GM alone
    plain_root: str  # where the site is without HTTPS, if only for this machine
    address: str
    port: int
    addresses: tuple[str, ...]  # all of this machine's
    phones: int  # that are connected
    https_failed: bool = False  # whether HTTPS was asked for, and could not start

    @property
    def https(self) -> bool:
        return self.url.startswith("https")


def nobody_hint(port: int) -> Message:
    return msg(
        "No phone has joined yet. It must be on the same network, and not on a guest Wi-Fi, "
        "which keeps devices apart. This computer's firewall must let port {port} in.",
        port=port,
    )


def _role(
    name: Message, detail: Message, icon: str, tone: Tone, join: ChooseRole | None, on: bool
) -> Box:
    words = column(
        Text(name, "strong", "text" if join else "dim", lines=2, may_cut=True),
        aside(detail),
        gap=0,
        grow=1,
        justify="center",
    )
    sign = Icon(icon, 32, tone if join else "edge")
    look = {"edge": tone if on else None, "selected": on, "dimmed": not join}
    return panel(sign, words, direction="row", gap=PADDING, action=join, **look)


def role_choices(
    players: Mapping[str, Tone],
    taken: Collection[str],
    host: bool,
    now: ChooseRole | None,
    any_name: bool,
) -> Blocks:
    """Returns a button for each role, with the device's present one lit.

    `taken` are the players, casefolded, whose seats other devices hold. Only a device that came by
    the `host`'s code may be the GM. With `any_name`, a newcomer may type theirs.
    """

    def seat(name: str, tone: Tone) -> Box:
        join = None if name.casefold() in taken else ChooseRole("player", name)
        detail = msg("That's me") if join else msg("Taken")
        return _role(verbatim(name), detail, "user", tone, join, ChooseRole("player", name) == now)

    def other(join: ChooseRole, name: Message, detail: Message, icon: str, tone: Tone) -> Box:
        return _role(name, detail, icon, tone, join, join == now)

    everything, looking = msg("Plays for everyone, and starts games."), msg("A scoreboard for all.")
    gms = msg("The table, with the library and every run.")
    return blocks(
        Grid(tuple(seat(*player) for player in players.items()), 160, 3) if players else None,
        Field("seat", msg("Your name"), command=ChooseRole("player"), submit=msg("Join"))
        if any_name
        else None,
        other(ChooseRole("table"), msg("The table"), everything, "users-three", "action"),
        other(ChooseRole("watcher"), msg("Watch"), looking, "television-simple", "dim"),
        other(ChooseRole("host"), msg("The GM"), gms, "detective", "warning") if host else None,
    )


def roles_page(choices: Blocks, room: Room) -> View:
    settings = Button(msg("Settings"), ShowSettings(), icon="translate", quiet=True)
    return page(WHO, choices, room, tools=[settings])


def _code(url: str, size: float) -> Blocks:
    address = Text(verbatim(url), "small", "dim", "center", grow=1)
    copy = Button(msg("Copy the address"), Copy((verbatim(url),)), icon="copy", quiet=True)
    return qr_code(url, size), row(address, copy)


def _confirming(label: Message, icon: str, why: Message, action: Action) -> Button:
    sure = Button(label, action, tone="danger", solid=True, grow=1)
    return Button(label, Dialog(label, (Text(why),), (sure,), lasting=True), icon=icon)


def host_code(url: str) -> Dialog:
    shuts_out = msg("Every device that has it must scan the new one.")
    parts = blocks(
        Text(KEEP_IT, "strong", "warning"),
        _code(url, 220),
        aside(CERTIFICATE) if url.startswith("https") else None,
        _confirming(msg("Replace the GM's code"), "arrows-clockwise", shuts_out, ReplaceCode(True)),
    )
    return Dialog(HOST_CODE, parts, lasting=True)


def _status(serving: Serving, waited: bool) -> Text:
    if serving.phones:
        joined = plural("{n} phone has joined.", "{n} phones have joined.", serving.phones)
        return Text(joined, "strong", "gain", "center")
    if serving.address.startswith("127."):
        alone = msg("Only this computer can open this address. Connect it to the phones' Wi-Fi.")
        return Text(alone, "aside", "warning", "center")
    if waited:
        return Text(nobody_hint(serving.port), "aside", "warning", "center")
    return Text(msg("Scan the code with a phone's camera."), "strong", align="center")


def _seats(names: Sequence[str]) -> Block | None:
    def held(name: str) -> Box:
        label = msg("Free the seat of {name}", name=name)
        return replace(chip(verbatim(name), "x-circle", "text", FreeSeat(name)), label=label)

    title = aside(msg("Seats held by phones. Tap one to free it."))
    return panel(title, flow(map(held, names)), gap=0) if names else None


def _network(serving: Serving) -> Blocks:
    """Returns the controls that start the server anew, which only the app itself has."""
    note = NO_HTTPS if serving.https_failed else CERTIFICATE if serving.https else None
    https = ServePhones(https=not serving.https)
    addresses = {one: verbatim(one) for one in serving.addresses if not one.startswith("127.")}
    others = panel(
        aside(msg("If the phone cannot reach this address, try another:")),
        choice(addresses, serving.address, ServePhones, 140),
    )
    return blocks(
        switch(msg("Let a phone be a live camera (HTTPS)"), serving.https, https, note),
        others if len(addresses) > 1 else None,
    )


def phones(
    serving: Serving, seats: Sequence[str], room: Room, app: bool, as_camera: bool, waited: bool
) -> View:
    """Returns the screen with the players' code. `waited` says that it has been up for a while."""
    filming = msg(
        "Scan the code, join as the table, prop the phone over the dice and tap Live camera."
    )
    shuts_out = msg("Every player's phone must scan the new code, and choose its seat again.")
    buttons = blocks(
        Button(HOST_CODE, ShowHostCode(), icon="detective"),
        _confirming(msg("Replace the code"), "arrows-clockwise", shuts_out, ReplaceCode()),
        Button(msg("Stop serving phones"), StopServing(), icon="power") if app else None,
    )
    rest = blocks(
        Text(filming, tone="warning") if as_camera else None,
        _seats(seats),
        _network(serving) if app else None,
        Grid(buttons, 240, 2),
    )
    size = min(room.height - 150, room.width * 0.4 - 40, 440) if room.wide else 240
    code = panel(_code(serving.url, size), _status(serving, waited), justify="center")
    if not room.wide:
        return page(PHONES, [code, *rest], room)
    choices = column(rest, gap=PADDING, scrolls=True, grow=1, key="page")
    return View(PHONES, row(replace(code, width=room.width * 0.45), choices, gap=PADDING))
