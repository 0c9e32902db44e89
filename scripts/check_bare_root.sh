#!/usr/bin/env bash
# usage: scripts/check_bare_root.sh [MIRROR]
#
# Tries the checkout as a newcomer would, in bare Debian 12 roots below build/bare: the README's
# commands, a prefix whose build tree is gone, the game's folder and the .deb. It needs root, and
# takes as long as a build from cold.

source "$(dirname "$0")/common.sh"
[[ ${1:-} != -* ]] || { usage && exit; }
((EUID == 0)) || fail "debootstrap and chroot need root"

roots=$PWD/build/bare

# inside ROOT COMMANDS. The mounts end with the commands, and so cannot outlive a failure.
inside() {
  echo "==== $1: $2"
  # shellcheck disable=SC2016 # The inner shell expands them.
  unshare --mount sh -ec 'mount -t proc proc "$0/proc"; mount -t tmpfs tmpfs "$0/dev/shm"
    exec chroot "$0" env -i HOME=/root PATH=/usr/sbin:/usr/bin bash -euo pipefail -c "$1"' \
    "$roots/$1" "$2"
}

install_packages bare_root
rm -rf --one-file-system "$roots" && mkdir -p "$roots"
debootstrap --variant=minbase bookworm "$roots/player" "$@" >"$roots/debootstrap.log"
cp /etc/hosts "$roots/player/etc"
cp -a "$roots/player" "$roots/developer"
mkdir "$roots/developer/coppice"
git ls-files -z --cached --others --exclude-standard |
  tar -c --null --ignore-failed-read -T - | tar -x -C "$roots/developer/coppice"

inside developer 'cd /coppice; scripts/demo.sh; test -s build/demo.png
  if dpkg-query --show | grep -i mesa; then exit 1; fi'
inside developer 'cd /coppice; scripts/test.sh'
inside developer 'cd /coppice; scripts/package.sh; cmake --install build/release --prefix /opt/c >/dev/null
  cp build/release/coppice_*.deb /; cp -r tests/compat/1.0/game /; cp -r build/release/tests/manual/blocks /'
mkdir "$roots/developer/island"
cp "$roots/developer/blocks/installing_1.cpp" "$roots/developer/island/island.cpp"
cp "$roots/developer/blocks/installing_1.cmake" "$roots/developer/island/CMakeLists.txt"
rm -rf "$roots/developer/coppice"

# shellcheck disable=SC2016 # The inner shell expands it.
render_island='cd /island; rm -rf b *.png; cmake -B b -G Ninja; cmake --build b
  b/island "$(coppice examples island)"; test -s island.png'
inside developer "PATH=/opt/c/bin:\$PATH; $render_island"
inside developer 'cd /game; cmake -B b -G Ninja -DCMAKE_PREFIX_PATH=/opt/c; cmake --build b
  cmake --install b --prefix /gems >/dev/null'

cp -a "$roots"/developer/{gems,island,coppice_*.deb} "$roots/player"
inside player '/gems/gems 3 --play; /gems/gems --play /gems.png; test -s /gems.png'
inside player 'export DEBIAN_FRONTEND=noninteractive; apt-get -qq update
  apt-get -qq install --no-install-recommends /coppice_*.deb cmake g++ ninja-build >/dev/null'
inside player "$render_island"
inside player 'python3 -c "import coppice as c
s = c.Scene(); s.add(c.ProceduralGroup(c.example_graph(\"rock\"))); assert c.render(s, depth=True).depth.any()"'
echo "All passed. The pictures are in $roots/player."
