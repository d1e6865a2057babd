"""The advice card of a game's screen. The adviser works on the app's `thinker` thread."""

from collections.abc import Callable, Iterator
from functools import partial

from kivy.uix.widget import Widget

from companion.advice import Advice, Rated
from companion.game import Event
from companion.messages import msg
from companion.table import Table
from ui.app import theme
from ui.app.sheets import Sheet
from ui.app.widgets import Aside, NeonButton, Stack, Text, fill, the_app
from ui.view import advice as view


class Counsel(Stack):
    """`follow` takes up a suggested move."""

    def __init__(self, table: Table, follow: Callable[[Event], object]) -> None:
        super().__init__()
        self._table, self._follow = table, follow
        self._asked = -1  # the version of the game that advice is wanted for
        self.advice: Advice | None = None

    def refresh(self) -> None:
        """Call it when the position, or the preference, may have changed."""
        mode = the_app().preferences.now.advice
        self._asked, self.advice = -1, None
        the_app().thinker.cancel()
        if mode == "off" or self._table.position.awaiting not in ("move", "roll"):
            self.clear_widgets()
        elif mode == "always":
            self.ask()
        else:
            fill(self, [NeonButton(say=msg("Advice"), tone=theme.GREEN, action=self.ask)])

    def ask(self) -> None:
        self._asked = self._table.version
        fill(self, [NeonButton(say=msg("Thinking..."), disabled=True)])
        self._think(quick=True)

    def _think(self, quick: bool) -> None:
        app, version = the_app(), self._asked

        def done(advice: Advice) -> None:
            if version == self._table.version:
                self.advice = advice
                fill(self, self._widgets(advice))
                if quick and not advice.chance.exact and self._table.position.GAME == "intrusion":
                    self._think(quick=False)

        app.thinker.submit(partial(app.adviser.advise, self._table.position, quick), done)

    def _widgets(self, advice: Advice) -> Iterator[Widget]:
        if not advice.moves:
            for line in view.outlook(self._table.position, advice):
                yield Text(say=line, color=theme.GREEN, points=16)
            return
        best = advice.moves[0]
        say = msg("Best: {move}", move=view.rated_name(advice, best))
        yield NeonButton(
            say=say,
            detail=best.why,
            tone=theme.GREEN,
            align="left",
            action=partial(self._rank, advice),
        )

    def _rank(self, advice: Advice) -> None:
        sheet, version = Sheet(say=msg("The moves, best first")), self._table.version

        def button(rated: Rated) -> NeonButton:
            def follow() -> None:
                if version == self._table.version:
                    self._follow(rated.move)

            return sheet.button(
                view.rated_name(advice, rated), follow, detail=rated.why, align="left"
            )

        outlook = [Aside(say=line) for line in view.outlook(self._table.position, advice)]
        sheet.show([*outlook, *map(button, advice.moves)])
