import shlex
from itertools import combinations
from xml.etree import ElementTree

import pytest
from looks import brightness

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
    assert name in shlex.split(page.locator("dd").first.text_content())
    for place in ["svg", "summary"]:
        assert name in page.locator(place).first.text_content()
    assert name in "".join(ElementTree.parse(tmp_path / "out/real-time.svg").getroot().itertext())


# The box of a chart, and then of each of its texts.
TEXTS = """(svg) => [svg, ...svg.querySelectorAll("text")].map((part) => {
  const { left, right, top, bottom } = part.getBoundingClientRect();
  return { words: part.textContent.trim(), left, right, top, bottom };
})"""


def overlap(one, other):
    """Boxes of text have a few pixels to spare."""
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return across > 1 and down > 4


def test_long_and_wide_names_are_whole_and_overprint_nothing(tmp_path, mazerace, open_page):
    tail = "-maze-from-the-second-run-of-the-long-experiment.txt"
    names = [f"a{tail}", f"b{tail}", "迷路の実験" * 9 + ".txt", "W" * 70 + ".txt", "m.txt"]
    for name in names:
        (tmp_path / name).write_text(MAZE)
    mazerace("study", *names, "--threads", "1", "--out", "out")
    chart, *texts = open_page("out/report.html").locator("svg").first.evaluate(TEXTS)
    assert all(chart["left"] <= it["left"] and it["right"] <= chart["right"] for it in texts)
    assert not [(a["words"], b["words"]) for a, b in combinations(texts, 2) if overlap(a, b)]
    assert all(name in "".join(text["words"] for text in texts) for name in names)


def test_a_shell_reads_the_command_as_it_was_given(tmp_path, mazerace, open_page):
    name = "it's  a $maze (1) *.txt"
    (tmp_path / name).write_text(MAZE)
    words = ["study", name, "--threads", "1,2", "--out", "my out"]
    mazerace(*words)
    command = open_page("my out/report.html").locator("dd").first.inner_text()
    assert shlex.split(command) == ["mazerace", *words]
    assert "--threads 1,2 --out 'my out'" in command


def test_a_scrolled_table_keeps_its_names_on_a_phone(tmp_path, mazerace, open_page):
    (tmp_path / "m.txt").write_text(MAZE)
    knobs = ["--algo", "race-cells", "--vary", "share=idle,always", "--vary", "amount=half,one"]
    mazerace("study", "m.txt", "--threads", "1,2", *knobs, "--out", "out")
    page = open_page("out/report.html", phone=320)
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    cells = page.locator("table").first.locator("tr").nth(1).locator("td")
    assert cells.last.bounding_box()["x"] > 320
    cells.last.evaluate("cell => cell.scrollIntoView({ block: 'center', inline: 'end' })")
    title = page.locator("summary").first.bounding_box()
    search, workers, last = (it.bounding_box() for it in [cells.first, cells.nth(1), cells.last])
    assert title["x"] >= 0 and search["x"] >= 0
    assert search["x"] + search["width"] <= workers["x"] + 1
    assert workers["x"] + workers["width"] <= last["x"] < 320


def test_the_page_and_its_charts_follow_a_dark_style(tmp_path, mazerace, open_page):
    (tmp_path / "m.txt").write_text(MAZE)
    mazerace("study", "m.txt", "--threads", "1", "--out", "out")
    page = open_page("out/report.html")
    parts = [page.locator(part).first for part in ["dl", "svg", "figcaption", "table"]]
    assert all(brightness(part) > 200 for part in parts)
    page.emulate_media(color_scheme="dark")
    assert all(brightness(part) < 60 for part in parts)
    inks = page.locator("svg text").evaluate_all("all => all.map(it => getComputedStyle(it).fill)")
    assert set(inks) == {page.locator("body").evaluate("it => getComputedStyle(it).color")}
