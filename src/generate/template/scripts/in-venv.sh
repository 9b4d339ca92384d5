#!/bin/sh
# Runs a command from venv/, so that the git hooks work whether or not it is activated.
PATH="$PWD/venv/bin:$PWD/venv/Scripts:$PATH" exec "$@"
