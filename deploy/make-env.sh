#!/bin/sh
# Writes fresh passwords and a gateway token for docker-compose.yml to .env, unless that file exists.
set -euC
umask 077
secret() { od -An -N24 -tx1 /dev/urandom | tr -d ' \n'; }
{
  for name in OPERATOR AGENTS GATEWAY UPSTREAM GRAFANA; do
    echo "${name}_PASSWORD=$(secret)"
  done
  echo "TIEOUT_GATEWAY_TOKENS=upstream:$(secret)"
} >.env
