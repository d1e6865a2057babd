from tests.ui.gallery import situation
from ui.commands.play import PreviewCorrection
from ui.commands.starting import ShowLearning, ShowSetup, StartGuidedGame
from ui.control.access.roles import Role

FOUR = (
    "Game: In Security\nPlayers: Ada, Bo, Cy, Di\nSecrets: 7 11 6 7\nAccess: 2 3 1 2\n"
    "Computers: Di easy\nTurn: Ada\nPool: 1 2\n\nhack\nroll 1 3 3 4 5\nstash identical\n"
)
SIX = (
    "Game: In Security\nPlayers: Maximiliana Featherstonehaugh, Bo, 王小明, Di, Evangeline, Flo\n"
    "Secrets: 28 11 6 0 17 22\nAccess: 2 3 1 2 6 4\nComputers: Flo hard\nGoal: 30\n"
    "Turn: Maximiliana Featherstonehaugh\nPool: 1 2 3 4 5 6\n\n"
)
WON = FOUR + "documents 3\n"


def table(host, text, *taps, **device):
    host.begin(text)
    screen = host.screen(**device)
    screen.tap(*taps)
    return screen


@situation
def turn(host):
    return table(host, FOUR.replace("7 11", "7 9"))


@situation
def advised_on_own_phone(host):
    screen = table(host, FOUR, "Advice", role=Role("player", "Bo"))
    host.idle()
    return screen


@situation
def rolling(host):
    screen = table(host, FOUR, "Hack")
    screen.tap_die("keys", 4)
    return screen


@situation
def choosing_a_target(host):
    return table(host, SIX, "Office Party")


@situation
def turning_a_die(host):
    screen = table(host, SIX, "Encryption")
    screen.tap_die("pool", 2)
    return screen


@situation
def doubtful_die(host):
    screen = table(host, SIX + "hack")
    host.camera(screen.game).start().throw(1, 3, 3, 5, 6, 6, doubtful=[2])
    return screen


@situation
def question_of_a_moment_ago(host):
    screen = table(host, "Game: In Security\nPlayers: Ada, Bo, Cy\nSecrets: 3 4 5\nPool: none")
    camera = host.camera(screen.game).start()
    camera.throw(1, 4, 1)
    for die in (4, 1, 1):
        camera.take(die)
    return screen


@situation
def scoreboard(host):
    return table(host, SIX + "job 4\nparty Flo", role=Role("watcher"))


@situation
def win(host):
    return table(host, WON)


@situation
def shared_win_of_six(host):
    return table(
        host,
        SIX.replace("28 11", "29 29").replace("2 3 1", "3 3 1")
        + "password 3\nset access Bo 4\njob 4",
    )


@situation
def win_on_a_television(host):
    return table(host, SIX + "documents 3", role=Role("watcher"))


@situation
def lesson(host):
    screen = host.screen()
    screen.send(StartGuidedGame("in-security"))
    screen.tap("Hack")
    return screen


@situation
def menu(host):
    return table(host, SIX, "Menu")


@situation
def log(host):
    return table(host, FOUR + "encrypt 3>6\nparty Ada", "Menu", "Log")


@situation
def rules(host):
    return table(host, FOUR, "Menu", "Rules")


@situation
def correcting_the_game(host):
    return table(host, SIX, "Menu", "Correct the game")


@situation
def correcting_a_player(host):
    return table(host, SIX, "Maximiliana")


@situation
def correcting_a_roll(host):
    screen = table(host, FOUR)
    screen.send(PreviewCorrection(1, "roll 2 3 3 4 5"))
    return screen


@situation
def setup(host):
    screen = table(host, WON)
    screen.tap("Back")
    screen.send(ShowSetup("in-security"))
    return screen


@situation
def setup_under_way(host):
    screen = table(host, SIX)
    screen.send(ShowSetup("in-security"))
    screen.tap("Pick up a game")
    return screen


@situation
def learn(host):
    screen = host.screen()
    screen.send(ShowLearning())
    return screen
