#!/usr/bin/env bash
# test_tarball.sh BUILD: makes the tarball of the committed tree, and builds from it as users would.
set -euo pipefail
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR

build=$(realpath "$1")
source=$(realpath "$(dirname "$0")/../..")
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
cd "$stage"

rm -rf "$build/meson-dist"
meson dist -C "$build" --no-tests --allow-dirty --formats gztar >/dev/null
mkdir tarball
tar -xf "$build"/meson-dist/*.tar.gz -C tarball --strip-components=1
spirv-as "$source/examples/square.spvasm" -o square.spv
"$build/spirv2nir" --optimize square.spv | sed '1i set 0, binding 0: data' >expected

# An engine's own build system compiles the listed files.
cmake -S tarball/examples/cmake -B engine -G Ninja -DNIRVANA_SOURCE="$stage/tarball" >/dev/null
cmake --build engine >/dev/null
engine/translate square.spv | diff expected -

# Meson builds the tarball without Mako, SPIRV-Headers or {fmt}. A local repository with the system's
# headers stands in for the one that the wrap names.
mkdir -p fmt/include no-mako/mako no-packages
cp -r /usr/include/fmt fmt/include
git -C fmt init -q
git -C fmt add .
git -C fmt -c user.name=test -c user.email=test@example.com commit -qm fmt
git -C fmt tag "$(sed -n 's/^revision = //p' tarball/subprojects/fmt.wrap)"
echo 'raise ImportError' >no-mako/mako/__init__.py
(
  export PYTHONPATH=$stage/no-mako PKG_CONFIG_LIBDIR=$stage/no-packages CMAKE=false GIT_CONFIG_COUNT=1
  export GIT_CONFIG_KEY_0="url.file://$stage/fmt.insteadOf"
  GIT_CONFIG_VALUE_0=$(sed -n 's/^url = //p' tarball/subprojects/fmt.wrap)
  export GIT_CONFIG_VALUE_0
  meson setup package tarball --prefix="$stage/prefix" -Dtools=disabled -Doptimization=0 >/dev/null
  meson install -C package --quiet >/dev/null
)
[[ -f tarball/subprojects/fmt/meson.build ]]
cmake -S tarball/examples/cmake -B installed -G Ninja -DCMAKE_PREFIX_PATH="$stage/prefix" >/dev/null
cmake --build installed >/dev/null
installed/translate square.spv | diff expected -

# A Meson project takes the repository through a wrap.
mkdir -p user/subprojects
cp "$source/examples/translate.c" user
cat >user/meson.build <<'END'
project('user', 'c')
executable('translate', 'translate.c', dependencies: dependency('nirvana'))
END
printf '[wrap-git]\nurl = file://%s\nrevision = HEAD\n[provide]\ndependency_names = nirvana\n' \
  "$source" >user/subprojects/nirvana.wrap
meson setup --force-fallback-for=nirvana --buildtype=plain -Dunity=subprojects -Dunity_size=100 \
  user/build user >/dev/null
meson compile -C user/build >/dev/null
user/build/translate square.spv | diff expected -
echo 'The tarball and the repository each build, and translate a shader.'
