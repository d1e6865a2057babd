from dataclasses import replace

from models.training.render.pieces import resting
from ui.commands.play import ReadPhoto
from vision import images
from vision.read import Reader

HACKED = "Game: In Security\nPlayers: A, B, C\nSecrets: 5 5 5\nPool: 2 2\nhack"


def test_a_cocked_die_is_to_be_rolled_again(host, film):
    scene, screen = film(size=(960, 540)), host.screen(game := host.begin(HACKED))
    flat = [scene.die(value, value / 6, 0.3) for value in (1, 2, 3, 4)]
    cocked = resting(flat[0].mould, flat[0].material, 2, 1.2, lean=0.72).at(12, -3)
    screen.send(ReadPhoto(data=images.jpeg(scene.picture([*flat, cocked]))))
    host.idle()
    assert game.table.position.dice_wanted == 5
    assert screen.shows("Roll that die again")
    screen.send(ReadPhoto(data=images.jpeg(scene.picture([*flat, scene.die(6, 0.8, 0.7)]))))
    host.idle()
    assert game.table.steps[-1].event.dice == (1, 2, 3, 4, 6)


def test_a_faint_die_needs_no_check_if_it_makes_up_the_number_due(host, photo, monkeypatch):
    first, *others = Reader().look(photo)
    monkeypatch.setattr(Reader, "look", lambda *_, **__: [replace(first, presence=0.7), *others])
    assert not Reader().read(photo, "d6").sure
    host.screen(game := host.begin(HACKED)).send(ReadPhoto(data=images.jpeg(photo)))
    host.idle()
    assert game.table.steps[-1].event.dice == (1, 3, 4, 6, 6)
