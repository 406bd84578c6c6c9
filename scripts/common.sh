# Sourced by the scripts: moves to the project's root, and holds the list of Debian and Ubuntu packages.
# shellcheck shell=bash disable=SC2034

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

build_packages=(
  g++ cmake ninja-build
  libcli11-dev libfccp-dev libfmt-dev libhwy-dev liblbfgs-dev libsimdjson-dev libtbb-dev libutf8proc-dev
  nlohmann-json3-dev robin-map-dev zlib1g-dev
)
test_packages=(libgmock-dev libgtest-dev librapidcheck-dev fish groff-base parallel zsh)
packaging_packages=(dpkg-dev file)
lint_packages=(clang-format clang-tidy git mypy shellcheck)

# Installs those of the named packages that are missing.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu, so the equivalents of these must be installed already: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  # One unreachable source fails the update, though the others may hold all that is needed.
  "${as_root[@]}" apt-get update -qq || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# build FOLDER [CMAKE_OPTION...]
build() {
  # Given through the environment, these apply to a new folder and leave an existing one as it was set up.
  if command -v ninja >/dev/null; then export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}; fi
  if command -v ccache >/dev/null; then
    export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$PWD CCACHE_NOHASHDIR=1
  fi
  cmake --log-level=WARNING -B "$@"
  cmake --build "$1" --parallel "$(nproc)"
}

# run_tests FOLDER
run_tests() {
  ctest --test-dir "$1" --parallel "$(nproc)" --output-on-failure --no-tests=error
}
