# shellcheck shell=bash
# What the scripts share. Source it: it changes to the root of the repository.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

fail() {
  echo "$(basename "$0"): $*" >&2
  exit 1
}

# Prints the comment at the top of the running script, which lies in scripts/.
usage() {
  sed -n '2,/^$/s/^# \?//p' "scripts/$(basename "$0")"
}

# missing_packages LIST...: those in scripts/packages/LIST.txt that are not installed.
missing_packages() {
  local list
  for list in "$@"; do
    sed 's/#.*//' "scripts/packages/$list.txt"
  done | awk 'NF { print $1 }' | sort -u | comm -23 - <(installed_packages | sort -u)
}

installed_packages() {
  command -v dpkg-query >/dev/null || return 0
  dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' |
    awk '$1 == "installed" { print $2 }'
}

# install_packages LIST...: installs what is missing, as root or through sudo. Without apt it names
# the packages and goes on, since the system may have the same software under other names.
install_packages() {
  [[ -z ${COPPICE_NO_INSTALL:-} ]] || return 0
  local missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
  missing=$(missing_packages "$@" | xargs)
  [[ -n $missing ]] || return 0

  if ! command -v apt-get >/dev/null; then
    echo "This system has no apt. It needs the equivalents of these Debian packages: $missing" >&2
    return 0
  fi
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null || ! { sudo -n true 2>/dev/null || sudo -v; }; then
      fail "packages are missing. Set COPPICE_NO_INSTALL=1 to try without them, or run as root:
  apt-get update && apt-get install $missing"
    fi
    apt=(sudo "${apt[@]}")
  fi

  echo "Installing $missing" >&2
  # One unreachable source need not stop the installation.
  "${apt[@]}" update >&2 || true
  # shellcheck disable=SC2086 # One word for each package.
  "${apt[@]}" install --yes --no-install-recommends $missing >&2 </dev/null
}

# install_venv NAME REQUIREMENTS: from PyPI into build/NAME, unless it already has them.
install_venv() {
  local folder=build/$1 wanted=$2
  if [[ -n ${COPPICE_NO_INSTALL:-} ]] || cmp --silent "$wanted" "$folder/requirements.txt"; then
    return
  fi
  echo "Installing $wanted in $folder" >&2
  /usr/bin/python3 -m venv "$folder"
  "$folder/bin/pip" install --quiet --requirement "$wanted" >&2
  cp "$wanted" "$folder/requirements.txt"
}

# install_npm NAME PACKAGE...: from npm into build/NAME, unless it already has them.
install_npm() {
  local folder=build/$1
  shift
  # Node.js from elsewhere than Debian has its own npm, and conflicts with Debian's.
  command -v npm >/dev/null || install_packages node
  [[ $(cat "$folder/installed" 2>/dev/null) != "$*" ]] || return 0
  npm install --prefix "$folder" --no-package-lock --no-audit --no-fund --ignore-scripts \
    --loglevel=error "$@" >&2
  echo "$*" >"$folder/installed"
}

# configure PRESET [CMAKE_OPTION...]: silent, unless CMake has something to complain of.
configure() {
  cmake --log-level=WARNING --preset "$@" >/dev/null
}

# build PRESET [TARGET...]
build() {
  local preset=$1
  shift
  cmake --build --preset "$preset" --target "${@:-all}"
}

# run_tests PRESET [CTEST_OPTION...]
run_tests() {
  # g++ 12's LeakSanitizer guesses the size of a loaded driver's thread-local block, and now and
  # then crashes on a wrong guess. It finds those blocks without this hook too.
  export ASAN_OPTIONS=intercept_tls_get_addr=0${ASAN_OPTIONS:+:$ASAN_OPTIONS}
  local launcher=()
  # The sanitizers of g++ 12 crash at start on kernels that randomise 32 bits of each address.
  if [[ $1 == *san ]] && setarch --addr-no-randomize true 2>/dev/null; then
    launcher=(setarch --addr-no-randomize)
  fi
  "${launcher[@]}" ctest --parallel "$(nproc)" --preset "$@"
}

# read_build_options ARGUMENT...: sets `preset`, `definitions` (the -D options) and `rest`.
# shellcheck disable=SC2034 # The callers read them.
read_build_options() {
  preset=release definitions=() rest=()
  while (($#)); do
    case $1 in
      -h | --help) usage && exit ;;
      --preset) preset=${2:?--preset needs a name} && shift ;;
      -D?*) definitions+=("$1") ;;
      *) rest+=("$1") ;;
    esac
    shift
  done
}
