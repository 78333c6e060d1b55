"""A race at the buzzers, as the phones show it."""

from contextlib import closing

import pytest

from tests.kit.test_race import racing, slaps
from tests.remote.browser import expect, shot
from tests.remote.phones import Party
from tests.table.evening import BLUE, GREEN, RED


@pytest.mark.browser
def test_a_phone_lists_the_slaps_in_their_order(phones, home):
    evening, _ = racing()
    slaps(evening, (GREEN, 12), (BLUE, 0), (RED, 400), then=0.5)
    with closing(Party(home, evening)) as party:
        page = phones.open(party.host.url.geturl())
        expect(page.locator("ol.scores li")).to_have_text(
            ["BlueFirst", "Green+12 ms", "Red+400 ms"]
        )
        shot(page, "race")
