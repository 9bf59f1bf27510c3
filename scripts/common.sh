# Sourced by the other scripts: goes to the checkout, and defines how to set it up.
set -eu
cd "$(dirname "$0")/.."

fail() {
  echo "$*" >&2
  exit 2
}

# Installs Debian packages, as root or through sudo.
install_packages() {
  command -v apt-get >/dev/null || fail "Install these, then run this again: $*"
  as_root=""
  [ "$(id -u)" = 0 ] || as_root=sudo
  echo "Installing $*"
  $as_root apt-get update -qq
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# Installs the package $1, and links its executable $2 onto PATH: for root in /usr/local, otherwise in .venv.
install_from_conda_forge() {
  package=$1 executable=$2
  shift 2
  command -v micromamba >/dev/null || fail "Install $package or micromamba, then run this again."
  prefix=$PWD/.venv
  [ "$(id -u)" != 0 ] || prefix=/usr/local
  folder=$prefix/lib/$(echo "$package" | tr = -)
  echo "Installing $package"
  micromamba create --quiet --yes --prefix "$folder" --channel conda-forge "$@" "$package"
  ln -sf "$folder/$executable" "$prefix/bin/"
}

# Installs the checkout into .venv, with the extras in $1, unless pyproject.toml is as it was last time.
set_up_venv() {
  if [ ! -x .venv/bin/pip ]; then
    for python in python3 python3.14 python3.13 python3.12 python3.11 ""; do
      [ -n "$python" ] || fail "gridjudge needs Python 3.11 or later."
      "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && break
    done
    "$python" -c 'import ensurepip' 2>/dev/null || install_packages python3-venv
    "$python" -m venv .venv
  fi
  if ! cmp -s pyproject.toml ".venv/installed$1"; then
    echo "Installing gridjudge$1 into .venv"
    .venv/bin/pip install --quiet --disable-pip-version-check --editable ".$1"
    cp pyproject.toml ".venv/installed$1"
  fi
  .venv/bin/python -m compileall -q judge # or PYTHONDONTWRITEBYTECODE would slow every start
  PATH="$PWD/.venv/bin:$PATH"
}
