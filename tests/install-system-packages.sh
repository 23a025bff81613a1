#!/bin/sh
# Installs the programs that the tests drive, where they are missing.
set -eu
PATH="$PATH:/usr/sbin"
missing=""
for program in nats-server chromium; do
  command -v "$program" >/dev/null || missing="$missing $program"
done
[ -n "$missing" ] || exit 0

if command -v apt-get >/dev/null; then
  sudo=$([ "$(id -u)" = 0 ] || echo sudo)
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $missing >/dev/null
elif command -v brew >/dev/null; then
  brew install $missing
else
  echo "Install these with your package manager, then run the tests again:$missing" >&2
  exit 1
fi
