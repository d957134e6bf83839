#!/bin/sh
# macOS: double-click to start Hanabi. / Double-cliquez pour lancer Hanabi.
cd "$(dirname "$0")" && scripts/install && exec .venv/bin/hanabi-tournament launch "$@"
