"""Stands in for `tailscale` or `cloudflared`: it prints what the real one does, and puts Caddy in front.

Run as `stand_in.py FOLDER PROGRAM ARGUMENT...`. FOLDER/plan.json has its next address, or a fault.
Every browser here calls from 127.0.0.1, so each names the address that it stands for as its User-Agent.
"""

import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

folder, program, *arguments = Path(sys.argv[1]), *sys.argv[2:]
plan = json.loads((folder / "plan.json").read_text())
fault, url = plan["fault"], f"https://{plan['host']}:{plan['port']}"
CALLER = "{http.request.header.User-Agent}"


def say(text, file=sys.stdout):
    print(text, file=file, flush=True)


def log(level, text):
    say(f"2026-01-16T08:32:58Z {level} {text}", sys.stderr)


def start_proxy(target, *headers):
    options = ["admin off", "local_certs", "skip_install_trust", "auto_https disable_redirects"]
    options += [
        "default_bind 127.0.0.1",
        f"http_port {plan['spare_port']}",
        f"storage file_system {folder}/caddy",
    ]
    site = ["vars said {http.request.header.X-Forwarded-For}", f"reverse_proxy {target} {{"]
    site += [*(f"header_up {header}" for header in headers), "}"]
    (folder / "Caddyfile").write_text("\n".join(["{", *options, "}", f"{url} {{", *site, "}"]))
    homes = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder))
    with (folder / "caddy.log").open("ab") as output:
        command = [plan["caddy"], "run", "--config", "Caddyfile"]
        proxy = subprocess.Popen(command, cwd=folder, env=homes, stdout=output, stderr=output)
    (folder / "pids").write_text(f"{os.getpid()} {proxy.pid}")
    while proxy.poll() is None and not (any(folder.glob(f"caddy/**/{plan['host']}.json")) and is_listening()):
        time.sleep(0.05)
    return proxy


def is_listening():
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", plan["port"])) == 0


def tailscale():
    if arguments == ["status", "--json"]:
        if fault == "not running":
            sys.exit("failed to connect to local tailscaled; it doesn't appear to be running")
        state = "NeedsLogin" if fault == "signed out" else "Running"
        return say(json.dumps({"BackendState": state, "Self": {"DNSName": f"{plan['host']}."}}))
    command, target = arguments
    assert command == "funnel"
    if fault == "not the operator":
        sys.exit("Access denied: serve config denied\n\nUse 'sudo tailscale funnel'.")
    if fault == "port taken":
        sys.exit("foreground already exists under this port")
    if fault == "not allowed":
        (folder / "pids").write_text(str(os.getpid()))
        say("\nFunnel is not enabled on your tailnet.\nTo enable, visit:")
        say("\n         https://login.tailscale.example/f/funnel?node=n123\n")
        return time.sleep(60)
    proxy = start_proxy(target, f"X-Forwarded-For {CALLER}", "Tailscale-Funnel-Request ?1")
    say(f"Available on the internet:\n\n{url}/\n|-- proxy {target}\n\nPress Ctrl+C to exit.")
    return proxy.wait()


def cloudflared():
    assert arguments[0] == "tunnel"
    assert "--no-autoupdate" in arguments
    log("INF", "Thank you for trying Cloudflare Tunnel. (https://www.cloudflare.com/website-terms/)")
    log("INF", "Requesting new quick Tunnel on trycloudflare.com...")
    if fault == "no internet":
        sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host')
    if fault == "too many":
        log(
            "ERR",
            'Error unmarshaling QuickTunnel response: error code: 1015 status_code="429 Too Many Requests"',
        )
        sys.exit("failed to unmarshal quick Tunnel: invalid character 'e' looking for beginning of value")
    lines = ["Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):", url]
    for line in [f"+{'-' * 92}+", *(f"|  {line:88}  |" for line in lines), f"+{'-' * 92}+"]:
        log("INF", line)
    if fault == "firewall":
        log("ERR", 'Failed to dial a quic connection error="timeout: no recent network activity"')
        sys.exit(1)
    target = arguments[arguments.index("--url") + 1]
    proxy = start_proxy(target, f"X-Forwarded-For {{http.vars.said}},{CALLER}", f"CF-Connecting-IP {CALLER}")
    log("INF", "Registered tunnel connection connIndex=0 location=lhr01 protocol=quic")
    return proxy.wait()


{"tailscale": tailscale, "cloudflared": cloudflared}[program]()
