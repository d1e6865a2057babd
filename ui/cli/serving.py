"""The command that serves phones without a window."""

import signal
import sys
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from companion.core.errors import GameError
from companion.core.messages import Message, msg
from ui.cli.options import AsJson, DataDir, chosen_folder
from ui.cli.output import Output, complain, fail, show

if TYPE_CHECKING:
    from ui.view.seats import Serving

PATIENCE = 45.0  # seconds until the hint about phones that cannot join


def _show(serving: "Serving", as_json: bool) -> None:
    import segno

    from ui.view.seats import CERTIFICATE, NO_HTTPS

    if serving.https_failed:
        complain("serve", NO_HTTPS, as_json=False)
    if not as_json:
        segno.make(serving.url).terminal(compact=sys.stdout.encoding.lower().startswith("utf"))
    others = tuple(address for address in serving.addresses if address != serving.address)
    notes = [
        msg("For the GM alone: {url}", url=serving.host_url),
        CERTIFICATE if serving.host_url.startswith("https") else None,
        msg("Other addresses, for --host: {addresses}", addresses=others) if others else None,
    ]
    urls = {"url": serving.url, "host_url": serving.host_url}
    show(Output(urls, [serving.url, *filter(None, notes)]), as_json)


def serve(
    context: typer.Context,
    host: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Which of this machine's addresses to use."),
    ] = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="8737 if it is free.")] = None,
    https: Annotated[bool, typer.Option("--https", help="Lets a phone be a live camera.")] = False,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Let phones on this network play, with no window. Ctrl-C stops it."""
    from ui.control.controller import Controller
    from ui.control.scheduling.clock import QueueClock
    from ui.control.storage import report_of
    from ui.phone.hosting import Hosting
    from ui.view.seats import nobody_hint

    clock = QueueClock()
    controller = Controller(chosen_folder(context, data_dir), clock)
    context.call_on_close(controller.stop)
    context.call_on_close(partial(signal.signal, signal.SIGTERM, signal.getsignal(signal.SIGTERM)))
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    controller.notices.connect(lambda notice: complain("serve", notice, as_json=False))
    try:
        hosting = Hosting(controller)
        hosting.start(host or "", https, port, roams=not (host or as_json))
    except GameError as error:
        fail("serve", error.message, as_json)
    context.call_on_close(hosting.stop)
    controller.start()
    shown: list[tuple[str, str]] = []

    def show_codes() -> None:
        if (serving := hosting.serving) and shown != [(serving.url, serving.host_url)]:
            shown[:] = [(serving.url, serving.host_url)]
            _show(serving, as_json)

    show_codes()
    if not as_json:
        hosting.changed.connect(show_codes)
    said: list[Message] = []

    def report_trouble() -> None:
        lines = [*filter(None, (controller.storage_notice, *controller.storage.problems))]
        for line in lines:
            if line not in said:
                complain("serve", line, as_json=False)
        said[:] = lines

    report_trouble()
    controller.storage.changed.connect(report_trouble)

    def give_hint() -> None:
        if hosting.server and not hosting.server.sessions.visited:
            print(nobody_hint(hosting.server.port), file=sys.stderr)

    clock.call_later(PATIENCE, give_hint)
    with suppress(KeyboardInterrupt):
        while True:
            try:
                clock.run_next(0.5)
            except Exception as error:
                controller.report_fault(error)
    hosting.stop()
    if lost := controller.stop():
        print(report_of(lost), file=sys.stderr)
        raise typer.Exit(1)
