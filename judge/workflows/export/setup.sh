#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image. It installs only what is missing.
set -euo pipefail
source=$(cd "$(dirname "$0")" && pwd)
runtime=$(dirname "$source")/runtime
export DEBIAN_FRONTEND=noninteractive

updated=
apt_install() {
    [ -n "$updated" ] || apt-get update
    updated=yes
    apt-get install -y --no-install-recommends "$@"
}

# For JavaScript, PyPy or Rust, add node:nodejs, pypy3:pypy3 or rustc:rustc.
for tool in gcc:build-essential g++:build-essential javac:default-jdk-headless; do
    command -v "${tool%:*}" >/dev/null || apt_install "${tool#*:}"
done

# Not 3.11.0: some distributions ship a release candidate of it.
find_python() {
    for name in python3 python3.14 python3.13 python3.12 python3.11; do
        "$name" -c 'import sys; assert sys.version_info >= (3, 11, 1); print(sys.executable)' 2>/dev/null && return
    done
    return 1
}

mkdir -p "$runtime"
pip_install() { # into runtime/, leaving the system's Python as it is
    "$1" -m pip --version >/dev/null 2>&1 || apt_install python3-pip
    "$1" -m pip install --quiet --upgrade --target "$runtime/$2" "$3"
}

if ! python=$(find_python); then
    command -v python3 >/dev/null || apt_install python3
    pip_install python3 uv uv
    export UV_PYTHON_INSTALL_DIR=$runtime/pythons
    "$runtime/uv/bin/uv" python install 3.12
    python=$("$runtime/uv/bin/uv" python find 3.12)
fi
"$python" -s -c 'import yaml; assert int(yaml.__version__.split(".")[0]) >= 6' 2>/dev/null ||
    pip_install "$python" packages 'PyYAML>=6.0'
printf '%s\n' "$python" >"$runtime/python"

chmod -R a+rX "$runtime" "$source"
chmod 700 "$source/private"
PYTHONPATH=$source:$runtime/packages${PYTHONPATH:+:$PYTHONPATH} "$python" -P -s -c 'import judge.cli.autograder'
echo "The autograder is ready, with $python."
