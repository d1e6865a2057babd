"""Choosing who makes a run against a System, or whose chances the list shows."""

from contextlib import closing

from companion.core.messages import msg
from companion.intrusion.prepared import PreparedSystem
from companion.intrusion.rules import Intrusion
from ui.app import theme
from ui.app.screens.setup import SetupScreen
from ui.app.shell import Shell
from ui.app.widgets import NeonButton
from ui.commands import HandOut
from ui.control.setup import Setup
from ui.control.viewer import Viewer
from ui.view.intrusion import party, pasted, wording


class HackersScreen(SetupScreen):
    """The set-up form for a System that has been chosen. Without one, it starts nothing."""

    def __init__(self, shell: Shell, setup: Setup, prepared: PreparedSystem | None = None) -> None:
        shown = pasted.showing(prepared) if prepared else {"system": ""}
        setup.answer(shown | {"given": "yes", "secrets": "", party.EDITING: ""})
        super().__init__(shell, Intrusion.GAME, setup)
        if prepared:
            self.ids.bar.say = wording.title(prepared.system)
            self.ids.start.say = msg("Start the run")
            hand = NeonButton(say=msg("Hand to a phone"), tone=theme.PINK, action=self.hand_out)
            self.ids.starts.add_widget(hand)
        else:
            self.ids.start.say, self.ids.start.action = msg("Done"), shell.back

    def hand_out(self) -> None:
        with closing(Viewer(self.shell.controller)) as viewer:
            self.shell.show_runs(viewer.send(HandOut(self.setup.game, self.setup.answers)))
