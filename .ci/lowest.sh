# Makes a venv with chartsift, the lowest version of each of its dependencies, and the newest test tools.
# Source it from bash, in the checkout:   . .ci/lowest.sh; lowest_venv FOLDER

lowest_venv() (
    set -e
    python3 -m venv --clear "$1"
    PATH="$1/bin:$PATH"
    pip install --quiet uv
    # Only uv can pick the lowest versions. It does not read pip's settings, so it is handed them.
    index=${PIP_INDEX_URL:-$(pip config get global.index-url 2>/dev/null || true)}
    certificates=${PIP_CERT:-$(pip config get global.cert 2>/dev/null || true)}
    [ -z "$index" ] || export UV_DEFAULT_INDEX="$index"
    [ -z "$certificates" ] || export SSL_CERT_FILE="$certificates"
    uv pip compile --quiet --python "$1/bin/python" --resolution lowest-direct pyproject.toml >"$1/lowest.txt"
    uv pip install --quiet --python "$1/bin/python" --requirement "$1/lowest.txt" --editable . \
        hypothesis jsonschema openpyxl playwright pytest pytest-xdist statsmodels
)
