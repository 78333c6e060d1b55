import pygame

from partytable.show import backdrops, images


def test_the_room_drawn_in_strips_is_the_whole_drawing():
    size = (960, 540)
    strips = backdrops.ROOM.make(size, 0.5, *backdrops.ROOM.arguments)
    whole = images.art("room", size)
    alike = pygame.transform.threshold(None, strips, None, (8, 8, 8, 255), None, 0, whole)
    assert alike > 0.999 * size[0] * size[1]
