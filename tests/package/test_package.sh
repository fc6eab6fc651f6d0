#!/usr/bin/env bash
# test_package.sh SOURCE BUILD PREFIX: uses Nirvana as an installed package and as a subproject.
set -euo pipefail
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR

source=$1
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
cd "$stage"
meson install -C "$2" --no-rebuild --quiet --destdir "$stage"
prefix=$stage$3
library=$(find "$prefix" -name libnirvana.so)
export LD_LIBRARY_PATH=${library%/*} PKG_CONFIG_PATH=${library%/*}/pkgconfig

flags() { pkg-config --define-variable=prefix="$prefix" "$@" nirvana; }
has() { grep -qF -- "$1" "$2"; }

for tool in spirv2nir nir-opt nir-run; do
  "$prefix/bin/$tool" --version
  has '\-\-passes' "$prefix/share/man/man1/$tool.1"
done

spirv-as "$source/examples/square.spvasm" -o square.spv
"$prefix/bin/spirv2nir" --optimize square.spv | sed '1i set 0, binding 0: data' >expected
cc -std=c99 -pedantic -Werror "$source/examples/translate.c" $(flags --cflags --libs) -o shared
cc -static "$source/examples/translate.c" $(flags --static --cflags --libs) -o static
./shared square.spv | diff expected -
./static square.spv | diff expected -

cmake -S "$source/examples/cmake" -B cmake -G Ninja -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
cmake --build cmake >/dev/null
cmake/translate square.spv | diff expected -
cmake/translate_shared square.spv | diff expected -

spirv-as "$source/examples/ubershader.spvasm" -o uber.spv
cc -std=c99 -pedantic -Werror "$source/examples/specialize.c" $(flags --cflags --libs) -o specialize
./specialize uber.spv >/dev/null
spirv-val variant1.spv
spirv-dis variant2.spv >variant
has Sqrt variant
has 'SpecId 1' variant
[[ $(grep -cE 'SpecId 0|OpBranch' variant) == 0 ]]

# Each installed header is included too, so none may need one that is not installed.
c++ -std=c++20 $(printf -- '-include %s ' "$prefix"/include/nirvana/{,*/}*.h) \
  "$source/examples/custom_pass.cpp" $(flags --cflags --libs) -o custom_pass
./custom_pass <<<'impl main { 32 %a = undefined  32 %b = fsub %a, %a }' >lowered
has '%2 = fadd %0, %1' lowered

# A static program that only translates and reflects takes none of the passes.
sed '/nirvana_run_passes/d' "$source/examples/translate.c" >reflect.c
cc -static reflect.c $(flags --static --cflags --libs) -o reflect
./reflect square.spv >/dev/null
nm -C reflect >symbols
has nirvana::spirv::translate symbols
[[ $(grep -cE 'nirvana::(optimize|inline_functions|lower_io|PassList|spirv::write)\b' symbols) == 0 ]]

# The library exports each C function of the headers, and nothing that they do not name.
nm -DC --defined-only --format=just-symbols "$library" | sed -E 's/^.* for //' >exported
find "$prefix/include/nirvana" -type f -exec cat {} + >headers
diff <(grep ^nirvana_ exported | sort) <(grep -oP '\bnirvana_\w+(?=\()' headers | sort -u)
grep -v ^nirvana_ exported | sed -E 's/^nirvana::(\w+).*/\1/' | sort -u |
  while read -r name; do grep -qwF -- "$name" headers; done
if readelf -d "$library" | grep NEEDED | grep -vE '\[(libstdc\+\+|libc|libm|libgcc_s|ld-linux.*)\.so'; then
  exit 1
fi

mkdir -p user/subprojects
ln -s "$source" user/subprojects/nirvana
cp "$source/examples/translate.c" user
cat >user/meson.build <<'END'
project('user', 'c')
executable('translate', 'translate.c', dependencies: dependency('nirvana'))
END
printf '[wrap-git]\n[provide]\ndependency_names = nirvana\n' >user/subprojects/nirvana.wrap
meson setup --force-fallback-for=nirvana user/build user >/dev/null
meson introspect --targets --indent user/build >targets
[[ $(grep -c '"type": "executable"' targets) == 1 ]]
has -std=c++20 targets
