"""Working the rounds' page as a person does."""

from playwright.sync_api import expect

RUIN = ["############", "#....#.....#", "#....+..o..#", ".....#.....#", "#....#.....#", "############"]
ORDER = "; ".join(f"rig initiative {face}" for face in (20, 15, 8, 5, 1))

_ON_SCREEN = """(world, [x, y]) => {
    const point = new DOMPoint(x + 0.5, y + 0.5).matrixTransform(world.getScreenCTM());
    return [point.x, point.y];
}"""
_SHADES = """(picture, [x, y]) => [...picture.querySelectorAll(".dim, .dark, .remembered")]
    .filter((shade) => shade.isPointInFill(new DOMPoint(x + 0.5, y + 0.5)))
    .map((shade) => shade.classList[0]).join()"""


def drawn(tmp_path, rows=RUIN):
    (tmp_path / "map.txt").write_text("\n".join(rows), "utf-8")
    return str(tmp_path / "map.txt")


def heroes(table):
    return [name for name, creature in table.state["creatures"].items() if "level" in creature]


def button(page, name):
    """The button whose name holds that, in the topmost dialog if one is open."""
    within = page.locator("body:not(:has(dialog)), dialog").last
    return within.get_by_role("button", name=name).and_(page.locator(":not(.next-step)")).first


def press(page, *names):
    for name in names:
        button(page, name).click()


def next_step(page, text):
    page.locator(".next-step", has_text=text).click()


def select(page, who):
    page.locator(f'[data-card="{who}"] > button').click()


def on_screen(page, x, y):
    return page.locator(".r-picture g").first.evaluate(_ON_SCREEN, [x, y])


def tap(page, x, y):
    page.mouse.click(*on_screen(page, x, y))


def form(page, name):
    return page.locator(f'[data-form="{name}"]')


def fill(page, draft, /, **fields):
    """Set a form's controls by their names, and return its button."""
    for name, value in fields.items():
        control = form(page, draft).locator(f'[name="{name}"]')
        if value is True:
            control.check()
        elif control.evaluate("(control) => control.matches('select')"):
            control.select_option(value)
        else:
            control.fill(value)
    return form(page, draft).locator("button").last


def submit(page, draft, /, **fields):
    """Send a form that closes its dialog."""
    fill(page, draft, **fields).click()
    expect(page.locator("dialog")).to_have_count(0)


def pick_power(page, name):
    """Open the picker from the dock, and one power's choices from that."""
    page.locator("[data-picker]").first.click()
    page.locator(".r-power", has=page.get_by_text(name, exact=True)).first.click()
    expect(page.locator("dialog.r-casting .r-tags")).to_be_visible()


def aim_at(page, *targets):
    for who in targets:
        page.locator(f'dialog [data-target="{who}"]').click()


def ready_to_aim(page):
    """Wait until the map has moved to take in the power's range, and has the keys."""
    expect(page.locator(".aimed")).to_be_attached()
    expect(page.locator(".r-screen")).to_be_focused()


def use_it(page):
    page.locator("dialog [data-key=use]").click()
    expect(page.locator("dialog")).to_have_count(0)


def in_hand(gm, table, who):
    """Wait until the GM's dock shows what a hidden monster can do as the table now stands."""
    expect(gm.locator(f"[data-aside={who}]")).to_have_attribute("aria-pressed", "true")
    expect(gm.locator(".r-dock.aside")).to_have_attribute("data-stamp", table.client().stamp())


def shade_at(page, x, y):
    """The class of the shade that lies on a square, or nothing."""
    return page.locator(".r-picture").evaluate(_SHADES, [x, y])
