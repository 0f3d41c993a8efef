"""Schemathesis against our own API, on a server that this starts on loopback with a data folder of its own.

    uv run --with schemathesis python checks/fuzz_api.py [EXAMPLES for each operation and link]

It fails on a server error, or on a reply that is not as the OpenAPI description says.
"""

import os
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from serving import Server, token_for
from tables import PlayedTable, player

from tansaku._web.guard import SEAT_RATE

CHECKS = "not_a_server_error,content_type_conformance,response_schema_conformance"
# These would call other hosts, or open the server to them.
REACHING_OUT = "/addresses|/sharing|/discord/token|.*/refresh|.*/webhook"

# Most values are real ones, or nearly every request would stop at an unknown game or table.
CONFIG = """
[dictionaries]
games.values = ["tower", "rounds"]
tables.values = [3, 4]
kinds.values = ["log", "character", "enemy", "chart", "table", "html", "json"]
lines.values = ["auto", "undo", "status", "help", "2d6", "choose 1", "log 5"]

[parameters]
"path.game" = { dictionary = "games", probability = 0.9 }
"body.game" = { dictionary = "games", probability = 0.9 }
"path.table_id" = { dictionary = "tables", probability = 0.7 }
"path.kind" = { dictionary = "kinds", probability = 0.8 }
"body.line" = { dictionary = "lines", probability = 0.4 }
"""


def fuzz(server, folder, token, paths, examples):
    command = [
        *("schemathesis", "--no-color", "run", f"{server.root}/api/openapi.json"),
        *("--header", f"Authorization: Bearer {token}", "--include-path-regex", paths),
        *("--rate-limit", f"{SEAT_RATE.a_second - 1}/s", "--max-redirects", "0"),
        *("--checks", CHECKS, "--phases", "fuzzing", "--max-examples", examples, "--seed", "1"),
        *("--continue-on-failure", "--no-shrink", "--suppress-health-check", "all"),
    ]
    return subprocess.run(command, cwd=folder, env=os.environ | {"NO_PROXY": "*"}, check=False).returncode


def main(examples="30"):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TANSAKU_HOME"] = str(home := Path(folder, "home"))
        Path(folder, "schemathesis.toml").write_text(CONFIG, "utf-8")
        with (
            closing(PlayedTable(home, "tower", guild="灯")) as tower,
            closing(PlayedTable(home, "rounds", map="rooms")) as rounds,
        ):
            gm = token_for(tower.do("auto; auto; auto"))
            guest = token_for(rounds, player(rounds.table.characters[0]))
        for game in ("tower", "rounds"):  # for the host to rename and delete
            PlayedTable(home, game).close()
        server = Server()
        try:
            runs = [
                (guest, "^/api/table"),
                (gm, "^/api/table(?!/links/revoke)"),
                (gm, "^/api/table/links/revoke"),  # apart and last, since it may end this very link
                (server.host_token, f"^/api/lobby(?!{REACHING_OUT})"),
            ]
            return max([fuzz(server, folder, token, paths, examples) for token, paths in runs])
        finally:
            for game in ("tower", "rounds"):
                server.call(server.host_token, f"lobby/simulations/{game}/stop", method="POST")
            server.stop()


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
