from xml.etree import ElementTree

import pytest

SMALL = ["--family", "braided", "--loops", "0,0.1", "--size", "65x65,301x301", "--mazes", "2"]
# It is shortest to go south first, which the depth-first searches do not.
MAZE = "#####\n#S..#\n#.#.#\n#E..#\n#####\n"


def test_real_and_simulated_charts_are_apart_and_labelled(mazerace, open_page):
    mazerace("study", *SMALL, "--threads", "1,2", "--simulate", "1,16", "--out", "out")
    page = open_page("out/report.html")
    for section, label in [("#real", "Measured: "), ("#simulated", "Simulated: ")]:
        charts = [text.strip() for text in page.locator(f"{section} svg").all_text_contents()]
        assert all(chart.startswith(label) for chart in charts)
        for words in [
            "time to",
            "fewer cells",
            "how often",
            "size",
            "of loops",
            "balance",
            "frontier",
        ]:
            assert any(words in chart for chart in charts), words
    assert page.locator("#simulated svg", has_text="steals").count() == 1
    assert page.locator("figcaption").count() == page.locator("svg").count()


def test_the_links_and_tables_work_on_a_narrow_screen(mazerace, open_page):
    mazerace("study", *SMALL, "--threads", "1", "--simulate", "4", "--out", "out")
    page = open_page("out/report.html")
    page.set_viewport_size({"width": 400, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 400
    page.get_by_role("link", name="Simulated").click()
    assert abs(page.locator("#simulated h2").bounding_box()["y"]) < 50
    table = page.locator("#simulated table").first
    assert table.is_visible()
    page.locator("#simulated summary").first.click()
    assert not table.is_visible()


@pytest.mark.parametrize("name", ["<script>alert(1)", "\"><img src=x>&amp;'.txt"])
def test_a_file_name_stays_text(tmp_path, mazerace, open_page, name):
    (tmp_path / name).write_text(MAZE)
    mazerace("study", name, "--threads", "1", "--out", "out")
    page = open_page("out/report.html")
    assert page.locator("script, img").count() == 0
    for place in ["dd", "svg", "summary"]:
        assert name in page.locator(place).first.text_content()
    assert name in "".join(ElementTree.parse(tmp_path / "out/real-time.svg").getroot().itertext())
