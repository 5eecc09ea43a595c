#!/usr/bin/env bash
# Starts a PostgreSQL and a MariaDB server of its own on loopback, runs the exports in them, and removes both.
# Needs Debian's sqlite3, postgresql and mariadb-server, Java, a python3 with requirements.txt, and ../shared.
set -euo pipefail
cd "$(dirname "$0")/.."

free_port() { python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])'; }
# PostgreSQL refuses to run as root.
postgres() { if ((EUID == 0)); then runuser -u postgres -- "$@"; else "$@"; fi; }

bin=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -1)
home=$(mktemp -d)
stop() {
  postgres "$bin/pg_ctl" -D "$home/postgres" -m immediate stop >/dev/null 2>&1 || true
  if [[ -n ${mariadb:-} ]]; then kill "$mariadb" && wait "$mariadb"; fi
  rm -rf "$home"
}
trap stop EXIT
chmod 755 "$home"
mkdir "$home/postgres"
if ((EUID == 0)); then chown postgres "$home/postgres"; fi

export PGHOST=127.0.0.1 PGUSER=copse PGDATABASE=postgres PGCLIENTENCODING=UTF8
PGPORT=$(free_port) && export PGPORT
(
  cd "$home"
  postgres "$bin/initdb" -D postgres -U copse -A trust -E UTF8 --locale C.UTF-8
  postgres "$bin/pg_ctl" -D postgres -l postgres/log -o "-h 127.0.0.1 -p $PGPORT -k '' -c jit=off" start
) >/dev/null
createdb turkish --template template0 --locale-provider icu --icu-locale tr

MYSQL_TCP_PORT=$(free_port) && export MYSQL_TCP_PORT
server=(--no-defaults --datadir="$home/mariadb" --user="$(id -un)")
mariadb-install-db "${server[@]}" --auth-root-authentication-method=normal >/dev/null
PATH="$PATH:/usr/sbin" mariadbd "${server[@]}" --bind-address=127.0.0.1 --port="$MYSQL_TCP_PORT" \
  --socket="$home/mariadb.sock" --log-error="$home/mariadb.log" >/dev/null 2>&1 &
mariadb=$!
mariadb-admin --no-defaults -h 127.0.0.1 -u root --wait=10 --silent create copse

npx vitest run --project engines "$@"
