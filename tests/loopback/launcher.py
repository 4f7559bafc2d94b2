"""`python -m tests.loopback.launcher PORT ARGS...` runs `killroll ARGS...` against the loopback Discord."""

import ipaddress
import socket
import sys

import discord
import yarl
from discord.gateway import DiscordWebSocket


def require_loopback(host):
    try:
        is_loopback = host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        is_loopback = False
    if not is_loopback:
        raise PermissionError(f"A test bot may reach loopback only, and not {host}.")


def point_at_loopback(port):
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    connect, getaddrinfo = socket.socket.connect, socket.getaddrinfo

    def guarded_connect(self, address):
        if self.family in (socket.AF_INET, socket.AF_INET6):
            require_loopback(address[0])
        return connect(self, address)

    def guarded_getaddrinfo(host, *args, **kwargs):
        require_loopback(host)
        return getaddrinfo(host, *args, **kwargs)

    async def identify_at_once(self, shard_id, *, initial=False):
        """Discord asks for 5 seconds between shards, and this server does not."""

    socket.socket.connect = guarded_connect
    socket.getaddrinfo = guarded_getaddrinfo
    discord.Client.before_identify_hook = identify_at_once


if __name__ == "__main__":
    point_at_loopback(int(sys.argv[1]))
    from bot.runtime.cli import main

    main(sys.argv[2:], prog_name="killroll")
