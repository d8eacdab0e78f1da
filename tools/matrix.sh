# shellcheck shell=bash
# Sourced by `tools/dev matrix [VARIANT...]`: checks the golden catalogue with other compilers, options and processors.
: "${root:?}" "${build:?}"

# Unpacks Debian's arm64 libraries under $1. Installing them would remove their amd64 twins.
unpack_arm_libraries() {
  local apt=$1/apt archive
  [[ ! -d $1/usr ]] || return 0
  mkdir -p "$apt/lists/partial" "$apt/archives/partial"
  touch "$apt/status"
  local options=(-qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "Dir::State=$apt" -o "Dir::Cache=$apt"
    -o "Dir::State::status=$apt/status" -o Debug::NoLocking=1)
  apt-get "${options[@]}" update
  grep -hE -- '-dev$' "$root"/tools/packages/{build,test} | grep -v 'libc++' |
    xargs apt-get "${options[@]}" install --download-only --no-install-recommends
  for archive in "$apt"/archives/*.deb; do dpkg-deb --extract "$archive" "$1"; done
  # Some links to libraries are absolute.
  find "$1/usr/lib" -lname '/*' -execdir sh -c 'ln -sfn "$0$(readlink "$1")" "$1"' "$1" {} \;
}

variant_O0() {
  configure "$1" LANDWEAVE_TESTS=ON CMAKE_BUILD_TYPE=Unoptimised
  compile "$1" plugins catalogue_test
}

# Debian's yaml-cpp and oneTBB are built for libstdc++, so only the plugins and their kernels can use libc++.
variant_clang() {
  CC=clang-16 CXX=clang++-16 configure "$1" LANDWEAVE_TESTS=ON
  CC=clang-16 CXX=clang++-16 configure "$1/libc++" CMAKE_CXX_FLAGS=-stdlib=libc++
  compile "$1" catalogue_test
  compile "$1/libc++" plugins
  mkdir -p "$1/lib/landweave"
  cp -r "$1/libc++/lib/landweave/plugins" "$1/lib/landweave"
}

variant_arm() {
  local sysroot=$1/sysroot
  unpack_arm_libraries "$sysroot"
  export PKG_CONFIG_SYSROOT_DIR=$sysroot
  export PKG_CONFIG_LIBDIR=$sysroot/usr/lib/aarch64-linux-gnu/pkgconfig:$sysroot/usr/share/pkgconfig
  CC=aarch64-linux-gnu-gcc CXX=aarch64-linux-gnu-g++ configure "$1" LANDWEAVE_TESTS=ON CMAKE_SYSTEM_NAME=Linux \
    CMAKE_SYSTEM_PROCESSOR=aarch64 "CMAKE_SYSROOT=$sysroot" CMAKE_CXX_FLAGS=-Wno-psabi
  compile "$1" plugins catalogue_test
  emulator=(qemu-aarch64 -L "$sysroot")
}

need build test matrix
(($#)) || set -- O0 clang arm
for variant in "$@"; do
  [[ $(type -t "variant_$variant") == function ]] || usage
  (
    emulator=()
    "variant_$variant" "$build-$variant"
    "${emulator[@]}" "$build-$variant/tests/catalogue_test" --gtest_filter='*GoldenWorlds*'
  )
done
