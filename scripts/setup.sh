# Sourced by the other scripts: installs what is missing, and builds.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${PITBOSS_BUILD:-$root/build}

# shellcheck disable=SC2034
run_packages=(g++ cmake ninja-build libboost-program-options-dev libcereal-dev libfmt-dev
  libhwy-dev libjs-chart.js librandom123-dev libtbb-dev nlohmann-json3-dev)
# shellcheck disable=SC2034
test_packages=(chromium libbenchmark-dev libgmock-dev libgtest-dev libopenmpi-dev openmpi-bin)

say() { printf 'pitboss: %s\n' "$*" >&2; }

# On systems without apt this does nothing, and a failed configuration names the packages.
install_packages() {
  needed=("$@")
  if [[ -n ${PITBOSS_NO_INSTALL:-} ]] || ! command -v apt-get >/dev/null; then return; fi
  local package missing=() as_root=()
  local installed
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  say "installing ${missing[*]}"
  if ((EUID != 0)); then as_root=(sudo); fi
  # One unreachable source fails the update, though the packages may still be found.
  "${as_root[@]}" apt-get update -qq >&2 </dev/null || true
  if ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2 </dev/null; then
    say "could not install them; ask an administrator for: ${missing[*]}"
    say "if the libraries are installed some other way, set PITBOSS_NO_INSTALL=1"
    exit 1
  fi
}

configure() {
  if ! cmake -S "$root" -B "$build" -G Ninja "$@" >"$build/configure.log" 2>&1; then
    cat "$build/configure.log" >&2
    say "pitboss needs these packages (Debian's names): ${needed[*]}"
    exit 1
  fi
}

mpi_has_arrived() {
  grep -qs '^MPI_CXX_COMPILER:.*NOTFOUND' "$build/CMakeCache.txt" && command -v mpicxx >/dev/null
}

# build_target TARGET [CMAKE OPTION]... Silent when there is nothing to do.
build_target() {
  local target=$1
  shift
  mkdir -p "$build"
  (
    # Jobs that start together must not build on top of each other.
    if command -v flock >/dev/null; then flock 9; fi
    if [[ ! -f $build/build.ninja && ! -f $build/Makefile ]]; then
      say "building, which takes a few minutes the first time"
      configure -DPITBOSS_TESTS=OFF "$@"
    elif (($# > 0)) || mpi_has_arrived; then
      cmake "$build" "$@" >/dev/null
    fi
    if [[ -t 2 && ! -x $build/pitboss ]]; then
      cmake --build "$build" --target "$target" >&2
    elif ! cmake --build "$build" --target "$target" >"$build/build.log" 2>&1; then
      cat "$build/build.log" >&2
      exit 1
    fi
  ) 9>"$build/.lock" </dev/null
}
