"""Real nginx and Apache on loopback, each with its own configuration in a temporary folder."""

import re
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

NGINX, APACHE = Path("/usr/sbin/nginx"), Path("/usr/sbin/apache2")
# Each set-up, and the rules that it takes
SETUPS = {"nginx": "nginx", "virtual-host": "apache", "htaccess": "apache"}
_NGINX = """
daemon off; master_process off; pid {root}/pid; error_log {root}/log warn;
events {{}}
http {{
    access_log off;
    client_body_temp_path {root}/t; proxy_temp_path {root}/t; fastcgi_temp_path {root}/t;
    uwsgi_temp_path {root}/t; scgi_temp_path {root}/t;
    server {{
        listen 127.0.0.1:{port};
        include {root}/rules;
        root {root}/www;
        location / {{ try_files $uri $uri/ /index.html; }}
    }}
}}
"""
_APACHE = """
ServerRoot {root}
ServerName localhost
Listen 127.0.0.1:{port}
PidFile {root}/pid
ErrorLog {root}/log
User nobody
Group nogroup
{modules}
DocumentRoot {root}/www
<VirtualHost *>
    AllowEncodedSlashes NoDecode
    {include}
    <Directory {root}/www>
        AllowOverride FileInfo
        FallbackResource /index.html
    </Directory>
</VirtualHost>
"""
_MODULES = "\n".join(
    f"LoadModule {name}_module /usr/lib/apache2/modules/mod_{name}.so"
    for name in ("mpm_prefork", "authz_core", "dir", "rewrite")
)


@contextmanager
def running(setup, rules):
    """A site that answers every other address with its front page. Gives a function that asks it."""
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        root.chmod(0o755)
        (root / "www").mkdir()
        (root / "www/index.html").write_text("front page")
        (root / ("www/.htaccess" if setup == "htaccess" else "rules")).write_text(rules, "ascii")
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        include = "" if setup == "htaccess" else f"Include {root}/rules"
        template = _NGINX if setup == "nginx" else _APACHE
        (root / "conf").write_text(template.format(root=root, port=port, modules=_MODULES, include=include))
        command = [NGINX, "-p", root, "-c"] if setup == "nginx" else [APACHE, "-X", "-f"]
        with subprocess.Popen([*command, root / "conf"]) as server:
            try:
                _wait(server, port, root / "log")
                yield lambda target, host="site.test": _ask(port, target, host)
                assert not re.search(r"\[(warn|emerg|\w+:alert)\]", (root / "log").read_text("latin1"))
            finally:
                server.kill()


def _wait(server, port, log):
    for _ in range(600):
        assert server.poll() is None, log.exists() and log.read_text()
        try:
            return socket.create_connection(("127.0.0.1", port)).close()
        except ConnectionRefusedError:
            time.sleep(0.05)
    raise TimeoutError("the server didn't start")


def _ask(port, target, host):
    """The status, and the location without the server's own origin. An HTTP client would respell `target`."""
    with socket.create_connection(("127.0.0.1", port), timeout=30) as connection:
        connection.sendall(f"GET {target} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n".encode())
        with connection.makefile("rb") as reply:
            head = reply.read().partition(b"\r\n\r\n")[0].decode()
    location = re.search(r"\r\nLocation: ([^\r]*)", head)
    return int(head[9:12]), location and re.sub(r"^http://[^/]*", "", location[1])
