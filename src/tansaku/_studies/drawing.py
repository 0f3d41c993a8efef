"""Drawing a report in a worker. The server can name this function without loading matplotlib."""

import msgspec

from tansaku._studies.findings import Findings


def drawn(findings: Findings) -> tuple[bytes, str]:
    """Return the layout as JSON, and the HTML file."""
    from tansaku._studies.report import report_of

    report = report_of(findings)
    return msgspec.json.encode(report.layout), report.html
