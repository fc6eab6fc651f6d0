# Builds examples/translate.c on an installed Nirvana, or with -DNIRVANA_SOURCE=FOLDER on the files of
# an unpacked tarball, as an engine's own build would.
cmake_minimum_required(VERSION 3.16)
project(translate C CXX)

if(NIRVANA_SOURCE)
  find_path(FMT_INCLUDE_DIR fmt/core.h REQUIRED)
  file(STRINGS ${NIRVANA_SOURCE}/generated/sources.txt sources)
  list(TRANSFORM sources PREPEND ${NIRVANA_SOURCE}/)
  add_library(nirvana STATIC ${sources})
  target_include_directories(nirvana
    PUBLIC ${NIRVANA_SOURCE}/include ${NIRVANA_SOURCE}/generated/include
    PRIVATE ${NIRVANA_SOURCE}/src ${NIRVANA_SOURCE}/generated/src ${FMT_INCLUDE_DIR})
  target_compile_features(nirvana PUBLIC cxx_std_20)
  target_compile_definitions(nirvana PUBLIC NIRVANA_STATIC)
  # Constant folding must round a * b + c twice, as the shader says.
  target_compile_options(nirvana PRIVATE $<IF:$<BOOL:${MSVC}>,/utf-8,-ffp-contract=off>)
  add_library(nirvana::static ALIAS nirvana)
else()
  find_package(nirvana 0.2 REQUIRED)
  add_executable(translate_shared ../translate.c)
  target_link_libraries(translate_shared nirvana::nirvana)
endif()

add_executable(translate ../translate.c)
target_link_libraries(translate nirvana::static)
