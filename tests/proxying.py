"""The manual's nginx block, in a real nginx on loopback. Only its ports and its certificate are changed."""

import os
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import ExitStack, suppress

import httpx
import pytest
from serving import Server, heard, token_for
from websockets.sync.client import connect

from tansaku._store.archive_files import MAX_ARCHIVE_MB

NAME = "table.example.org"
AROUND = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
http {
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
  %s
}
"""
CERTIFY = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout privkey.pem "
    f"-out fullchain.pem -subj /CN={NAME} -addext subjectAltName=DNS:{NAME},IP:127.0.0.1"
)


def assert_nginx_carries_a_table(block, table, folder):
    if not (shutil.which("nginx") and shutil.which("openssl")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx or openssl is not on PATH")
    subprocess.run(CERTIFY.split(), cwd=folder, check=True, capture_output=True)
    trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
    with ExitStack() as stack:
        server = Server("--public-url", f"https://{NAME}")
        stack.callback(server.stop)
        with socket.create_server(("127.0.0.1", 0)) as free:
            front = free.getsockname()[1]
        block = block.replace("listen 443", f"listen 127.0.0.1:{front}").replace(":8642", f":{server.port}")
        (folder / "nginx.conf").write_text(AROUND % block.replace("/path/to/", ""), "utf-8")
        nginx = stack.enter_context(
            subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"])
        )
        stack.callback(nginx.terminate)

        link = f"wss://{NAME}/seat/{token_for(table)}/live"
        with connect(link, sock=_reached(front, nginx), ssl=trust, open_timeout=30) as live:
            assert heard(live)["frame"]["table"] == table.table.name

        client = stack.enter_context(
            httpx.Client(base_url=f"https://127.0.0.1:{front}", verify=trust, trust_env=False, timeout=30)
        )
        headers = {"Host": NAME, "Authorization": f"Bearer {server.host_token}"}
        sent = client.post("/api/lobby/transfers", content=bytes(2 * 2**20), headers=headers)
        assert "refused" in sent.json(), "past nginx's own limit, it is Tansaku that must answer"
        assert f"client_max_body_size {MAX_ARCHIVE_MB}m" in block


def _reached(port, nginx):
    while nginx.poll() is None:
        with suppress(ConnectionRefusedError):
            return socket.create_connection(("127.0.0.1", port), timeout=30)
        time.sleep(0.05)
    pytest.fail("nginx did not start")
