"""Waits that keep a browser test from racing its page."""

from contextlib import suppress

from playwright.sync_api import Error, expect

from tansaku._engine.seats import GM


def caught_up(page, table, seat=GM):
    """Wait until a page shows the table as it is, so that its next move is not refused as stale."""
    expect(page.locator(".table-page")).to_have_attribute("data-stamp", table.client(seat).stamp())


def close(context):
    """Close a browser context, once no page of it is on its way to another.

    A close that meets the arrival of a new page is never answered, and Playwright puts no limit on that wait.
    """
    for page in context.pages:
        with suppress(Error):  # the page on its way may arrive first, and the blank one then follows it
            page.goto("about:blank")
        page.wait_for_url("about:blank")
    context.close()
