"""How a replay answers the mouse, the keyboard and fingers."""

import pytest
from looks import picture, workers_shown
from playwright.sync_api import expect

RACE = "--algo race-cells --simulate 3"


def point_in(element, across=0.5, down=0.5):
    element.scroll_into_view_if_needed()
    box = element.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def swipe(page, *fingers):
    """Each finger goes from a point, by some pixels."""
    session = page.context.new_cdp_session(page)
    for step in range(9):
        points = [{"x": x + dx * step / 8, "y": y + dy * step / 8} for (x, y), (dx, dy) in fingers]
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    # Fingers that rest before they lift do not fling the page.
    page.wait_for_timeout(120)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    picture(page)


def cell_under(page, x, y):
    page.mouse.move(x + 1, y)
    page.mouse.move(x, y)
    return [int(at) for at in page.locator("#tip").text_content().split()[0].split(",")]


def test_a_click_picks_a_worker_until_it_is_clicked_again(replay):
    page, report = replay(RACE)
    lanes = page.locator(".lanes canvas")
    lanes.click()
    page.mouse.move(*point_in(lanes, down=0.1))
    assert workers_shown(page) == [1]
    page.locator("h1").hover()
    assert workers_shown(page) == [1]
    cells = report["stats"]["workers"][1]["cells"]
    expect(page.locator(".picked")).to_contain_text(f"cells {cells:,},")
    lanes.click()
    assert workers_shown(page) == [0, 1, 2]


def test_a_click_on_the_maze_picks_its_worker_and_a_double_click_only_zooms(replay):
    page, _ = replay("--simulate 1 --start 1,1", size="21x21", family="open", command="reach")
    page.locator(".maze").click()
    expect(page.locator(".picked")).to_contain_text("Worker 0")
    page.locator(".maze").dblclick(position={"x": 300, "y": 300})
    expect(page.locator("#fit")).to_have_text("Zoom 2×")
    expect(page.locator(".picked")).to_contain_text("Worker 0")


def test_a_click_among_fine_walls_still_picks_a_worker(replay):
    page, _ = replay("--simulate 1", size="1025x1025", command="reach")
    maze = page.locator(".maze")
    box = maze.bounding_box()
    for step in range(8):
        page.keyboard.press("Escape")
        maze.click(position={"x": box["width"] / 2 + 13 * step, "y": box["height"] / 2})
        expect(page.locator(".picked")).to_contain_text("Worker 0")


def test_the_keyboard_picks_a_worker(replay):
    page, _ = replay(RACE)
    page.locator(".lanes").focus()
    for key, shown in [("Down", [0]), ("Down", [1]), ("Down", [2]), ("Down", [2]), ("Up", [1])]:
        page.keyboard.press(f"Arrow{key}")
        assert workers_shown(page) == shown
    page.keyboard.press("Escape")
    assert workers_shown(page) == [0, 1, 2]
    page.get_by_label("Pick out a worker").press("ArrowDown")
    assert workers_shown(page) == [0]


def test_a_tap_picks_a_worker_and_leaves_the_clock(replay):
    page, _ = replay(RACE, size="101x101", phone=390)
    everyone = picture(page)
    page.locator(".lanes canvas").tap()
    assert picture(page) != everyone
    expect(page.get_by_label("Pick out a worker")).to_have_value("1")
    expect(page.locator("#scrub")).to_have_value("1000")


def test_a_finger_scrolls_across_a_timeline_and_seeks_along_it(replay):
    page, _ = replay("--compare race-cells,bfs --simulate 3", phone=390)
    lanes = page.locator(".lanes canvas").first
    for element in [lanes, page.locator(".maze").first]:
        start, before = point_in(element), page.evaluate("scrollY")
        swipe(page, (start, (8, -120)))
        expect(page.locator("#scrub")).to_have_value("1000")
        assert page.evaluate("scrollY") > before
    swipe(page, (point_in(lanes, across=0.2), (110, 4)))
    assert 400 < int(page.locator("#scrub").input_value()) < 600
    expect(page.get_by_label("Pick out a worker").first).to_have_value("")


def test_a_pinch_zooms_about_the_fingers_and_one_finger_then_pans(replay):
    page, _ = replay(RACE, phone=390)
    x, y = point_in(page.locator(".maze"), 0.4, 0.4)
    held = cell_under(page, x, y)
    swipe(page, ((x, y - 25), (0, -50)), ((x, y + 25), (0, 50)))
    expect(page.locator("#fit")).to_have_text("Zoom 3×")
    assert cell_under(page, x, y) == pytest.approx(held, abs=1)
    swipe(page, ((x, y), (30, 60)))
    assert cell_under(page, x + 30, y + 60) == pytest.approx(held, abs=1)


@pytest.mark.parametrize("width", [320, 390])
def test_compared_mazes_fill_a_phone_and_nothing_overflows(replay, width):
    page, _ = replay("--compare race-cells,par-bfs,dfs --simulate 4", phone=width)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    for maze in page.locator(".maze").all():
        box = maze.bounding_box()
        assert min(box["width"], box["height"]) > 0.85 * width
    rights = "all => all.map(it => it.getBoundingClientRect().right)"
    assert max(page.locator("#controls *, .axis *, .picker *").evaluate_all(rights)) <= width
    # What stays at the top leaves the screen to the maze.
    page.locator("footer").scroll_into_view_if_needed()
    assert page.locator("#play").bounding_box()["y"] >= 0
    assert not page.evaluate("document.elementFromPoint(100, 70).closest('#controls')")


def test_the_wheel_keeps_the_cell_under_the_pointer(replay):
    page, _ = replay("--algo race --threads 1", size="4097x4097", family="open")
    page.set_viewport_size({"width": 1501, "height": 701})
    box = page.locator(".maze").bounding_box()
    # Near a corner of the maze, which is narrower than its canvas.
    x, y = point_in(page.locator(".maze"), 0.5 + 0.42 * box["height"] / box["width"], 0.1)
    held = cell_under(page, x, y)
    for turn in [-120, 120]:
        for _ in range(7):
            page.mouse.wheel(0, turn)
        picture(page)
        expect(page.locator("#fit")).to_have_text("Zoom 11×" if turn < 0 else "Zoom 1×")
        assert cell_under(page, x, y) == held


def test_the_arrows_and_the_slider_show_one_frame_at_one_time(replay):
    # A flood claims cells in every frame, up to its last.
    page, _ = replay("--simulate 1", size="401x401", command="reach")
    scrub, seen = page.locator("#scrub"), {}
    for frame in range(990, 920, -10):
        page.keyboard.press("ArrowLeft")
        seen[frame] = picture(page), page.locator("#time").text_content()
    for frame, shown in seen.items():
        scrub.fill(str(frame))
        assert (picture(page), page.locator("#time").text_content()) == shown, frame
    # The slider has the focus now.
    for key, frame in [("ArrowRight", "940"), ("Shift+ArrowLeft", "939")]:
        page.keyboard.press(key)
        expect(scrub).to_have_value(frame)


def test_space_plays_after_a_click_and_presses_a_button_after_tab(replay):
    page, _ = replay(RACE)
    for control, word in [("#zoom-in", "Pause"), ("#steals", "Play")]:
        page.locator(control).click()
        page.keyboard.press("Space")
        expect(page.locator("#play")).to_have_text(word)
    expect(page.locator("#fit")).to_have_text("Zoom 2×")
    expect(page.locator("#steals")).not_to_be_checked()
    page.locator("#fit").click()
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(page.locator("#fit")).to_have_text("Zoom 2×")
    expect(page.locator("#play")).to_have_text("Play")
