"""Teams on the host's phone, in a real browser."""

from contextlib import closing

import pytest

from partytable.store.database import Store
from partytable.table.saved.snapshot import Write
from partytable.text import Text, languages
from tests.remote.browser import expect, shot, tap
from tests.remote.phones import Party, eventually
from tests.table.evening import BLUE, RED, Evening
from tests.table.test_teams import begin, play_out, strangers, two_teams, type_in

pytestmark = pytest.mark.browser


def test_the_host_deals_a_typed_list_and_adds_a_late_guest(phones, home):
    table = Evening().seat(RED)
    with closing(Party(home, table)) as party:
        page = phones.open(party.host.url.geturl())
        tap(page, "Seats", "link")
        page.get_by_label("Who is here").fill("Ana\nBen\n<b>Cy</b>, Di, +2")
        tap(page, "Deal even teams")
        three = page.get_by_role("button", name="3 teams")
        expect(three).to_contain_text("2 in each")
        shot(page, "teams-deal")
        three.tap()
        eventually(lambda: [seat.team and seat.team.size for seat in table.view.seats] == [2] * 3)
        expect(page.locator("li.seat", has_text="<b>Cy</b>")).to_be_visible()
        shot(page, "teams")
        tap(page, "Red’s options")
        members = page.get_by_role("textbox", name="Who is in this team")
        members.fill(members.input_value() + ", Flo")
        members.press("Enter")
        eventually(lambda: "Flo" in table.view.seat(RED).members)
        shot(page, "teams-members")
        tap(page, "Done")
        tap(page, "No more teams")
        eventually(lambda: not any(seat.team for seat in table.view.seats))


@pytest.mark.parametrize(("language", "owl"), [("es", "Búho"), ("he", "ינשוף")])
def test_a_team_is_edited_in_the_phones_language(phones, home, language, owl):
    table = strangers(RED, BLUE, language=language)
    type_in(table, "Owl, Ana", RED)
    before, words = table.view.seat(RED).team.members, languages.wording(language)
    with closing(Party(home, table)) as party:
        page = phones.open(party.host.url.geturl())
        page.locator("a[href='#seats']").tap()
        page.locator("li.seat button").first.tap()
        members = page.get_by_role("textbox", name=words(Text("Who is in this team")))
        expect(members).to_have_value(f"{owl}, Ana")
        members.fill(f"{owl}, Ana, +2")
        members.press("Enter")
        eventually(lambda: table.view.seat(RED).team.guests == 2)
        assert table.view.seat(RED).team.members == before


@pytest.mark.parametrize("language", ["he", "es"])
def test_dealing_teams_reads_well_in_a_language_with_longer_words(phones, home, language):
    with closing(Party(home, Evening(language=language).seat(RED))) as party:
        page = phones.open(party.host.url.geturl())
        page.locator("a[href='#seats']").tap()
        names = page.locator("textarea")
        expect(names).to_have_css("direction", "rtl" if language == "he" else "ltr")
        shot(page, f"teams-empty-{language}")
        names.fill("Ana, Ben, +9")
        tap(page, languages.wording(language)(Text("Deal even teams")))
        expect(page.locator("dialog .options button")).to_have_count(7)
        shot(page, f"teams-deal-{language}")


def test_a_past_game_lists_each_teams_members(phones, home):
    table = two_teams()
    begin(table)
    play_out(table)
    with Store.open(home) as store:
        store.apply(output for output in table.outputs if isinstance(output, Write))
    with closing(Party(home, table)) as party:
        page = phones.open(party.host.url.geturl())
        tap(page, "Games", "link")
        team = page.locator("article li", has_text="Team Fox")
        expect(team).to_contain_text("Ana, Ben")
        team.scroll_into_view_if_needed()
        shot(page, "teams-history")
