#!/usr/bin/env bash
# usage: scripts/fuzz.sh [--seconds N] [NAME...]
#
# Runs the libFuzzer targets in fuzz/, all by default, for ten minutes each under the sanitizers and
# one a core at a time. Their corpora, logs and findings stay in build/asan/corpus.

source "$(dirname "$0")/common.sh"

seconds=600 names=()
while (($#)); do
  case $1 in
    -h | --help) usage && exit ;;
    --seconds) seconds=${2:?--seconds needs a number} && shift ;;
    *)
      [[ -f fuzz/$1_fuzzer.cpp ]] || fail "there is no fuzz/$1_fuzzer.cpp"
      names+=("$1")
      ;;
  esac
  shift
done
((${#names[@]})) || mapfile -t names < <(basename -s _fuzzer.cpp fuzz/*_fuzzer.cpp)

install_packages build opengl qt test sanitize
configure asan
build asan "${names[@]/%/_fuzzer}"

fuzz() {
  local name=$1 corpus=build/asan/corpus/$1 options=()
  mkdir -p "$corpus"
  [[ ! -f fuzz/$name.dict ]] || options=("-dict=fuzz/$name.dict")
  if "build/asan/bin/${name}_fuzzer" "${options[@]}" -max_total_time="$seconds" -timeout=20 \
    -artifact_prefix="$corpus-" "$corpus" "fuzz/seeds/$name" >"$corpus.log" 2>&1; then
    echo "$name: $(tail -n 1 "$corpus.log")"
  else
    tail -n 60 "$corpus.log"
    echo "$name: FAILED"
    return 1
  fi
}

export -f fuzz
export seconds
# shellcheck disable=SC2016 # The inner shell expands it.
printf '%s\n' "${names[@]}" | xargs -P "$(nproc)" -n 1 bash -c 'fuzz "$0"' || fail "a target failed"
