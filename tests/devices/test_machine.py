from partytable.devices import machine


def test_sensors_are_found_by_name_and_a_missing_one_is_unknown(tmp_path, monkeypatch):
    def sensor(folder, name, reading, value):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "name").write_text(name + "\n")
        (tmp_path / folder / reading).write_text(value + "\n")

    monkeypatch.setattr(machine, "SENSORS", tmp_path)
    sensor("hwmon0", "nvme", "temp1_input", "30000")
    assert machine.health() == (None, None)
    sensor("hwmon1", "rpi_volt", "in0_lcrit_alarm", "1")
    sensor("hwmon2", "cpu_thermal", "temp1_input", "61250")
    assert machine.health() == (61.25, True)
