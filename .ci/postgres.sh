# Starts a throwaway PostgreSQL server on loopback and exports CHARTSIFT_TEST_POSTGRES for the tests.
# Source it from bash:   . .ci/postgres.sh; trap stop_postgres EXIT

start_postgres() {
    local sudo=() initdb password port
    [ "$(id -u)" = 0 ] || sudo=(sudo)
    if ! compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null; then
        "${sudo[@]}" apt-get update -qq &&
            "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq postgresql || return
    fi
    initdb=$(compgen -G '/usr/lib/postgresql/*/bin/initdb' | sort -V | tail -n 1)
    POSTGRES_BIN=$(dirname "$initdb")
    POSTGRES_HOME=$(mktemp -d /tmp/chartsift-postgres.XXXXXX)
    password=$(python3 -c 'import secrets; print(secrets.token_hex(16))')
    port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
    echo "$password" >"$POSTGRES_HOME/password"
    [ "$(id -u)" != 0 ] || chown -R postgres "$POSTGRES_HOME"

    as_postgres "$initdb" --pgdata data --username chartsift --pwfile password --auth scram-sha-256 \
        --encoding UTF8 --no-locale --no-sync >/dev/null || return
    as_postgres "$POSTGRES_BIN/pg_ctl" start --wait --silent --pgdata data --log log --options \
        "-c listen_addresses=127.0.0.1 -c port=$port -c unix_socket_directories= -c fsync=off" || return
    export CHARTSIFT_TEST_POSTGRES="postgresql://chartsift:$password@127.0.0.1:$port/postgres"
}

stop_postgres() {
    as_postgres "$POSTGRES_BIN/pg_ctl" stop --silent --pgdata data --mode immediate
    rm -rf "$POSTGRES_HOME"
}

# The server refuses to run as root.
as_postgres() (
    cd "$POSTGRES_HOME" || exit
    if [ "$(id -u)" = 0 ]; then runuser -u postgres -- "$@"; else "$@"; fi
)

start_postgres
