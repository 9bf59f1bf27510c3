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

packages=()
. "$source/versions.sh"
mkdir -p "$runtime/bin"
PATH=$runtime/bin:$PATH

# For JavaScript, PyPy, Rust, Go or Ruby, add node:nodejs, pypy3:pypy3, rustc:rustc, go:golang-go or ruby:ruby.
for tool in gcc:build-essential g++:build-essential; do
    command -v "${tool%:*}" >/dev/null || apt_install "${tool#*:}"
done
if [ -n "$gcc_version" ] && [ "$(gcc -dumpversion | cut -d. -f1)" != "$gcc_version" ]; then
    if apt_install "gcc-$gcc_version" "g++-$gcc_version"; then
        for tool in gcc g++; do ln -sf "$(command -v "$tool-$gcc_version")" "$runtime/bin/$tool"; done
    else
        echo "This image has no GCC $gcc_version. Each result will say which GCC judged it." >&2
    fi
fi

# A newer JDK accepts what an older one does, so the next one serves where the image lacks the teacher's.
install_jdk() {
    for version in $(seq "$java_version" $((java_version + 6))); do
        apt_install "openjdk-$version-jdk-headless" || continue
        javac=$(dpkg -L "openjdk-$version-jdk-headless" | grep '/bin/javac$')
        ln -sf "$javac" "${javac%c}" "$runtime/bin"
        return
    done
    echo "This image has no JDK $java_version or later. Choose a newer base image, or edit versions.sh." >&2
    return 1
}
if [ -z "$java_version" ]; then
    command -v javac >/dev/null || apt_install default-jdk-headless
elif ! [[ $(javac -version 2>&1) =~ javac\ (1\.)?$java_version([^0-9]|$) ]]; then
    install_jdk
fi

for package in "${debian_packages[@]}"; do
    command -v "${package/nodejs/node}" >/dev/null || dpkg -s "$package" >/dev/null 2>&1 || apt_install "$package"
done

# Not 3.11.0: some distributions ship a release candidate of it.
find_python() {
    for name in python3 "python$python_version"; do
        "$name" -c 'import sys
assert sys.version_info >= (3, 11, 1) and sys.argv[1] in ("", "%d.%d" % sys.version_info[:2])
print(sys.executable)' "$python_version" 2>/dev/null && return
    done
    return 1
}

pip_install() { # into runtime/, leaving the system's Python as it is
    "$1" -m pip --version >/dev/null 2>&1 || apt_install python3-pip
    "$1" -m pip install --quiet --upgrade --target "$runtime/$2" "$3"
}

if ! python=$(find_python); then
    command -v python3 >/dev/null || apt_install python3
    pip_install python3 uv uv
    export UV_PYTHON_INSTALL_DIR=$runtime/pythons
    "$runtime/uv/bin/uv" python install "${python_version:-3.13}"
    python=$("$runtime/uv/bin/uv" python find --managed-python "${python_version:-3.13}")
fi
for package in "${judge_packages[@]}"; do
    PYTHONPATH=$runtime/packages${PYTHONPATH:+:$PYTHONPATH} "$python" -s -c "
from importlib.metadata import version
name, wanted = '$package'.split('==')
assert version(name) == wanted" 2>/dev/null || pip_install "$python" packages "$package"
done
for package in "${packages[@]}"; do # those that the problem allows
    pip_install "$python" packages "$package"
done
printf '%s\n' "$python" >"$runtime/python"

chmod -R a+rX "$runtime" "$source"
chmod 700 "$source/private"
PYTHONPATH=$source:$runtime/packages${PYTHONPATH:+:$PYTHONPATH} "$python" -P -s -c 'import judge.cli.autograder'
echo "The autograder is ready, with $python."
