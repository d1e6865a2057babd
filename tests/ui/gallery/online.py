from tests.conftest import STAT_BLOCK
from tests.ui.gallery import situation
from ui.commands.online import ShowOnlineTable


@situation
def off(host):
    screen = host.screen()
    screen.send(ShowOnlineTable())
    return screen


@situation
def connected(host):
    host.controller.table_state.keep_for_gm(host.begin(f"Hackers: Acid 12\n{STAT_BLOCK}").table.id)
    host.controller.online.set_webhook("http://127.0.0.1:9/never-used")
    return off(host)
