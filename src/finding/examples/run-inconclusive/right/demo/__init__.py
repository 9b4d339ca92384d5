"""Demo."""

import socket


def server():
    return socket.gethostbyname("localhost")
