"""Demo."""

import socket

SERVER = socket.gethostbyname("localhost")
