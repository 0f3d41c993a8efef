"""Checks that a screen fits each size, holds none of our ids, and satisfies axe-core in both themes.

With TANSAKU_SCREENSHOTS set to a folder, each screen's pictures are saved there.
"""

import os
from functools import cache
from pathlib import Path

import pytest
from our_ids import ids_in

SIZES = {
    "small": {"width": 375, "height": 553},
    "phone": {"width": 390, "height": 844},
    "desk": {"width": 1280, "height": 800},
}
AXE = Path(__file__).parent.parent / "node_modules" / "axe-core" / "axe.min.js"

# Links, and commands for a shell, are not prose.
_WORDS = """() => {
  const words = [document.title];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { parentElement, data } = walker.currentNode;
    if (!parentElement.closest("code, noscript, [lang=en]")) words.push(data);
  }
  for (const name of ["title", "aria-label", "placeholder"]) {
    for (const element of document.querySelectorAll(`[${name}]`)) words.push(element.getAttribute(name));
  }
  return words;
}"""
_TOO_WIDE = """() => [...document.querySelectorAll("html, dialog[open], .board, .dock, .bar")]
  .filter((part) => part.scrollWidth > part.clientWidth + 1).map((part) => part.className || part.tagName)"""
_SERIOUS = """async () => {
  const { violations } = await axe.run({ preload: false, resultTypes: ["violations"] });
  return violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`));
}"""
_SETTLED = """async () => {
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  for (const animation of document.getAnimations()) {
    if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
  }
}"""


@cache
def _axe():
    if not AXE.is_file():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("axe-core is missing: run `npm install`")
    return AXE.read_text("utf-8")


def ids_on(page):
    """Return our ids among a page's words, those for screen readers included."""
    return sorted({found for text in set(page.evaluate(_WORDS)) for found in ids_in(text)})


def serious_violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe())
    return page.evaluate(_SERIOUS)


def faults_of(page, name):
    """Return what is wrong with the screen that a Japanese page shows now."""
    before, folder = page.viewport_size, os.environ.get("TANSAKU_SCREENSHOTS")
    faults = [f"shows the id {found}" for found in ids_on(page)]
    for size, theme in (("small", "light"), ("phone", "dark"), ("desk", "light"), ("desk", "dark")):
        page.set_viewport_size(SIZES[size])
        page.emulate_media(color_scheme=theme)
        page.evaluate(_SETTLED)
        faults += [f"{size}: {part} is too wide" for part in page.evaluate(_TOO_WIDE)]
        faults += [f"{size}, {theme}: {violation}" for violation in serious_violations(page)]
        if folder:
            page.screenshot(path=Path(folder) / f"{name}.{size}.{theme}.png")
    page.set_viewport_size(before)
    return [f"{name}: {fault}" for fault in faults]
