"""The page that `--replay` writes."""

import json

import pytest
from playwright.sync_api import expect

# The colours of the first three workers, and of the path.
WORKERS = [[86, 170, 240], [250, 170, 60], [80, 200, 150]]
PATH = [209, 0, 44]

PIXELS = """async (canvas, colours) => {
  await new Promise(requestAnimationFrame);
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  copy.drawImage(canvas, 0, 0);
  const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
  return colours.map((colour) => {
    let count = 0;
    for (let i = 0; i < data.length; i += 4) {
      count += colour.every((part, j) => Math.abs(data[i + j] - part) < 12);
    }
    return count;
  });
}"""


@pytest.fixture
def replay(mazerace, open_page):
    """Makes a maze, records a search of it, and opens the page."""

    def record(flags, size="201x201", family="kruskal", name="maze.pbm", command="solve"):
        mazerace("generate", family, "--size", size, "--seed", "1", "-o", name)
        report = mazerace(command, name, "--replay", "r.html", "--stats", "--json", *flags.split())
        page = open_page("r.html")
        expect(page.locator("#play")).to_be_enabled(timeout=60_000)
        return page, json.loads(report)

    return record


def pixels(page, colours, panel=0):
    return page.locator(".maze").nth(panel).evaluate(PIXELS, colours)


def picture(page, panel=0):
    script = "canvas => new Promise(requestAnimationFrame).then(() => canvas.toDataURL())"
    return page.locator(".maze").nth(panel).evaluate(script)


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


def test_a_timeline_picks_out_its_worker_and_seeks(replay):
    page, report = replay("--algo race-cells --simulate 3")
    lanes = page.locator(".lanes canvas")
    assert all(lanes.evaluate(PIXELS, WORKERS))
    lanes.hover()
    cells = report["stats"]["workers"][1]["cells"]
    expect(page.locator("#tip")).to_contain_text(f"cells {cells:,},")
    assert [count > 0 for count in pixels(page, WORKERS)] == [False, True, False]
    lanes.click()
    picture(page)
    assert 400 < int(page.locator("#scrub").input_value()) < 600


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


# Runs the page's classes again, and gives the cells that the path's strokes begin and end at.
STROKES = """async (text) => {
  const script = [...document.scripts].at(-1).textContent;
  const classes = script.slice(0, script.indexOf("const PLAY_MILLISECONDS"));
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
