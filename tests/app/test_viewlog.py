import json
from dataclasses import replace

from partytable.app.viewlog import ViewLog
from partytable.table.network import Hotspot, WifiState
from partytable.table.views.view import HostView
from tests.table.evening import Evening


def test_a_view_is_logged_whatever_kinds_of_value_lie_within_each_other(tmp_path):
    wifi = WifiState(0, Hotspot("Party Table", "latkes"))
    for_host = HostView({"quiz": frozenset({"b", "a"})}, wifi=wifi)
    ViewLog(tmp_path / "views")(replace(Evening().view, for_host=for_host))
    logged = json.loads((tmp_path / "views").read_text())["for_host"]
    assert logged["wifi"]["hotspot"]["name"] == "Party Table"
    assert logged["packs_left_out"] == {"quiz": ["a", "b"]}
