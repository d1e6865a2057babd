from tests.ui.gallery import situation

FOUR = "Game: In Security\nPlayers: Ada, Bo, Cy, Di\nSecrets: 7 11 6 7\nAccess: 2 3 1 2\nTurn: Ada\nPool: 1 2\n\n"


@situation
def turn(host):
    host.begin(FOUR + "hack\nroll 1 3 3 4 5\nstash identical\n")
    return host.screen()


@situation
def rolling(host):
    host.begin(FOUR + "hack\n")
    screen = host.screen()
    screen.tap_die("keys", 4)
    return screen


@situation
def menu(host):
    screen = turn(host)
    screen.tap("Menu")
    return screen
