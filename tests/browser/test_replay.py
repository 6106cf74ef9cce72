"""The page that `--replay` writes."""

import json
import re

import pytest
from looks import PATH, PIXELS, WORKERS, brightness, picture, pixels
from playwright.sync_api import expect


def test_scrubbing_fills_the_maze_in_the_workers_colours(replay):
    page, _ = replay("--algo race-cells --simulate 3")
    assert all(pixels(page, [*WORKERS, PATH]))
    filled, unvisited = [], []
    for position in ["0", "300", "700"]:
        page.locator("#scrub").fill(position)
        filled.append(sum(pixels(page, WORKERS)))
        unvisited += pixels(page, [[255, 255, 255]])
        assert pixels(page, [PATH]) == [0]
    assert 0 == filled[0] < filled[1] < filled[2]
    assert unvisited[0] > unvisited[1] > unvisited[2]
    expect(page.locator("#time")).to_contain_text("simulated")


def test_it_plays_pauses_and_stops_at_the_end(replay):
    page, _ = replay("--algo race --threads 2")
    scrub, play = page.locator("#scrub"), page.locator("#play")
    page.locator("#speed").select_option("0.1")
    play.click()
    expect(scrub).not_to_have_value("1000")
    expect(scrub).not_to_have_value("0")
    page.keyboard.press("Space")
    expect(play).to_have_text("Play")
    picture(page)
    paused = scrub.input_value()
    page.wait_for_timeout(400)
    assert scrub.input_value() == paused
    page.keyboard.press("ArrowRight")
    expect(scrub).to_have_value(str(int(paused) + 10))
    scrub.fill("990")
    play.click()
    expect(scrub).to_have_value("1000")
    expect(play).to_have_text("Play")
    expect(page.locator("#time")).not_to_contain_text("simulated")


def test_zoom_pan_and_the_switches_change_the_picture(replay):
    page, _ = replay("--algo race-cells --simulate 3")
    whole = picture(page)
    page.locator("#zoom-in").click()
    expect(page.locator("#fit")).to_have_text("Zoom 2×")
    seen = [whole, picture(page)]
    page.locator(".maze").hover()
    expect(page.locator("#tip")).to_contain_text("100,100")
    page.mouse.down()
    page.mouse.move(200, 300)
    page.mouse.up()
    seen.append(picture(page))
    page.mouse.wheel(0, -120)
    expect(page.locator("#fit")).to_have_text("Zoom 2.8×")
    page.locator("#fit").click()
    assert picture(page) == whole
    for switch in ["#steals", "#path"]:
        page.locator(switch).uncheck()
        seen.append(picture(page))
    assert len(set(seen)) == len(seen)


def test_a_timeline_previews_its_worker_and_a_drag_seeks(replay):
    page, report = replay("--algo race-cells --simulate 3")
    lanes = page.locator(".lanes canvas")
    assert all(lanes.evaluate(PIXELS, WORKERS))
    lanes.hover()
    cells = report["stats"]["workers"][1]["cells"]
    expect(page.locator("#tip")).to_contain_text(f"cells {cells:,},")
    assert [count > 0 for count in pixels(page, WORKERS)] == [False, True, False]
    box = lanes.bounding_box()
    page.mouse.move(box["x"] + 50, box["y"] + 5)
    page.mouse.down()
    lanes.hover()
    page.mouse.up()
    picture(page)
    assert 400 < int(page.locator("#scrub").input_value()) < 600
    expect(page.get_by_label("Pick out a worker")).to_have_value("")


def test_searches_play_side_by_side_on_one_clock_or_their_own(replay):
    page, _ = replay("--compare race,bfs --simulate 2")
    expect(page.locator("h2")).to_have_text(
        ["race on 2 simulated workers", "bfs on 1 simulated worker"]
    )
    left, right = (maze.bounding_box() for maze in page.locator(".maze").all())
    assert left["y"] == right["y"] and left["x"] < right["x"]
    page.locator("#scrub").fill("800")
    assert pixels(page, [PATH], 0) > [0] == pixels(page, [PATH], 1)
    page.locator("#shared").uncheck()
    page.locator("#scrub").fill("300")
    assert pixels(page, [PATH], 0) == [0]


def test_a_file_name_stays_text(replay):
    name = "<script>alert(1)<!-- {script} &amp; <img src=x onerror=alert(2)>.pbm"
    page, _ = replay("", name=name)
    expect(page.locator("h1")).to_have_text(name)
    assert page.title().startswith(name)
    assert page.locator("script").count() == 2


def test_a_large_maze_with_many_workers_is_coarsened(replay, tmp_path):
    page, _ = replay("--algo race --simulate 1024", size="4097x4097")
    assert (tmp_path / "r.html").stat().st_size < 8e6
    expect(page.locator("header")).to_contain_text("blocks of 4 × 4")
    end = picture(page)
    page.locator("#scrub").fill("300")
    assert picture(page) != end
    lanes = page.locator(".lanes canvas")
    lanes.hover(position={"x": 100, "y": lanes.bounding_box()["height"] - 1})
    expect(page.locator("#tip")).to_contain_text("Worker 1023")


def test_a_flood_of_a_maze_wider_than_any_canvas_is_shown(replay):
    page, _ = replay("--simulate 1", size="200001x5", family="open", command="reach")
    end = picture(page)
    page.locator("#scrub").fill("500")
    assert picture(page) != end


def test_the_winner_among_many_workers_is_in_sight(replay):
    page, report = replay("--algo race-cells --simulate 1024", size="1001x1001")
    winner = report["stats"]["finish"]["winner"]
    window, lanes = (page.locator(it).bounding_box() for it in [".lanes", ".lanes canvas"])
    depth = lanes["height"] * (winner + 0.5) / 1024
    assert depth > window["height"], "this winner needs no scrolling"
    assert window["y"] < lanes["y"] + depth < window["y"] + window["height"]
    page.get_by_role("button", name=f"Worker {winner} won").click()
    expect(page.locator(".picked")).to_contain_text(f"Worker {winner}, the winner")


def test_it_says_how_many_steals_it_leaves_out(replay):
    page, _ = replay("--compare race-cells,par-bfs --simulate 1024", "1001x1001", "braided")
    runs = json.loads(page.locator("#recording").text_content())["runs"]
    race, bfs = ([steal for it in run["workers"] for steal in it["steals"]] for run in runs)
    won = sum(worker["counters"]["steals_won"] for worker in runs[0]["workers"])
    placed = sum(cell is not None for _, _, cell in bfs)
    assert len(race) < won and placed < len(bfs)
    facts = page.locator(".facts")
    expect(facts.first).to_contain_text(f"Steals are thinned: {len(race):,} of {won:,} are shown.")
    expect(facts.last).to_contain_text(f"The maze marks {placed or 'no'}")
    page, _ = replay("--algo race-cells --simulate 3")
    expect(page.locator(".facts")).not_to_contain_text(re.compile("thinned|marks"))


def test_it_says_how_many_ends_it_leaves_out(replay):
    exits = " ".join(f"--exit {x},1" for x in range(2, 1102))
    page, _ = replay(f"--start 1,1 {exits}", size="1201x3", family="open")
    expect(page.locator("header")).to_contain_text("551 of 1,101 starts and exits marked")


@pytest.mark.parametrize(
    ("flags", "code", "note"),
    [
        ("", 0, "there was too little work to share"),
        ("--timeout 0", 3, "stopped before worker 0 had called any others"),
        ("--tune alone=999", 0, "With these knobs"),
        ("--start 0,0", 1, None),
        ("--exit 0,0", 1, None),
    ],
)
def test_a_lone_worker_is_put_down_to_its_true_cause(replay, flags, code, note):
    page, _ = replay(f"--algo race --simulate 4 {flags}", size="21x21", code=code)
    facts = page.locator(".facts").text_content()
    assert note in facts if note else "called" not in facts
    assert ("too little work" in facts) == (not flags)


@pytest.mark.parametrize("flags", ["--algo race --simulate 1024", "--algo sweep --threads 1"])
def test_setting_up_the_recording_is_outside_the_timeout(mazerace, open_page, flags):
    mazerace("generate", "open", "--size", "2049x2049", "-o", "m.pbm")
    words = f"solve m.pbm --start 1,1 --exit 2,1 --timeout 0.005 --replay r.html {flags}".split()
    # One step takes far less than the timeout, unless the machine is busy just then.
    assert any(mazerace(*words, code=None).startswith("Found") for _ in range(40))
    expect(open_page("r.html").locator(".facts")).to_contain_text("1 step from 1,1 to 2,1")


def test_the_page_and_its_pictures_follow_a_dark_style(replay):
    page, _ = replay("--algo race-cells --simulate 3")
    page.locator("#scrub").fill("500")
    parts = [page.locator(part) for part in ["body", ".maze", ".lanes"]]
    assert all(brightness(part) > 170 for part in parts)
    page.emulate_media(color_scheme="dark")
    picture(page)
    assert all(brightness(part) < 85 for part in parts)
    assert pixels(page, WORKERS)[0] > 1000
    # The workers' numbers are light.
    assert page.locator(".lanes canvas").evaluate(PIXELS, [[232, 235, 242]]) > [0]


# Runs the page's classes again, and gives the cells that the path's strokes begin and end at.
STROKES = """async (text) => {
  const script = [...document.scripts].at(-1).textContent;
  const classes = script.slice(0, script.indexOf("\\nconst recording ="));
  const parts = "const recording = await readRecording(text); return { recording, View, Maze };";
  const Async = (async () => {}).constructor;
  const { recording, View, Maze } = await new Async("text", classes + parts)(text);
  const view = new View(recording);
  view.resize(800, 800);
  const run = recording.runs[0];
  view.centre = [...run.path.start];
  view.zoom = 8 / view.wholeScale;
  const strokes = [];
  for (const call of ["moveTo", "lineTo"]) {
    CanvasRenderingContext2D.prototype[call] = (...at) => strokes.push(view.toMaze(at).map(Math.floor));
  }
  new Maze(document.createElement("canvas"), run, view).paintPath();
  return strokes;
}"""


def drawn_steps(page):
    """The strokes near the path's start, at 8 pixels a cell."""
    cells = page.evaluate(STROKES, page.locator("#recording").text_content())
    return [(*first, *last) for first, last in zip(cells[::2], cells[1::2], strict=True)]


def test_a_path_of_over_a_million_steps_is_drawn_step_by_step(mazerace, open_page, tmp_path):
    side = 1501
    gaps = [" " + "#" * (side - 1), " " * side, "#" * (side - 1) + " ", " " * side]
    rows = [gaps[(y + 1) % 4].replace(" ", ".") for y in range(side)]
    (tmp_path / "snake.txt").write_text("\n".join(rows))
    ends = ["--start", "0,0", "--exit", f"0,{side - 1}"]
    report = mazerace("solve", "snake.txt", *ends, "--replay", "r.html", "--json")
    assert json.loads(report)["steps"] > 1 << 20
    steps = drawn_steps(open_page("r.html"))
    assert len(steps) > 1000
    assert all(abs(x - u) + abs(y - v) == 1 and rows[v][u] == "." for x, y, u, v in steps)


def test_diagonal_steps_are_drawn_as_such_over_the_terrain(mazerace, open_page, tmp_path):
    rows = [" ".join("1" if x == y else "90" for x in range(6)) for y in range(6)]
    (tmp_path / "costs.pgm").write_text("\n".join(["P2 6 6 255", *rows, ""]))
    ends = ["--start", "0,0", "--exit", "5,5"]
    mazerace("solve", "costs.pgm", "--costs", "--diagonal", *ends, "--replay", "r.html")
    page = open_page("r.html")
    expect(page.locator("#play")).to_be_enabled()
    page.locator("#scrub").fill("0")
    assert pixels(page, [[139, 139, 139]])[0] > 10_000
    assert drawn_steps(page) == [(at, at, at + 1, at + 1) for at in range(5)]
