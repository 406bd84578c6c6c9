cmake_minimum_required(VERSION 3.22)
project(nbayes VERSION 0.1.0 DESCRIPTION "A naive Bayes classifier for CSV files" LANGUAGES CXX)

option(NBAYES_TESTS "Build the tests" OFF)
option(NBAYES_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)
option(NBAYES_WERROR "Treat warnings as errors" OFF)
set(NBAYES_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# A fused multiply-add rounds differently, and results must not depend on the processor.
add_compile_options(-Wall -Wextra -Wshadow -ffp-contract=off)
if(NBAYES_WERROR)
  add_compile_options(-Werror)
endif()
if(NBAYES_SANITIZE)
  add_compile_options(-fsanitize=${NBAYES_SANITIZE} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${NBAYES_SANITIZE})
endif()
if(NBAYES_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

include(cmake/libraries.cmake)
# These are only headers, which users of the installed library do not need.
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_path(ROBIN_MAP_INCLUDE_DIR tsl/robin_map.h REQUIRED)
find_path(FCCP_INCLUDE_DIR libfccp/csv.h REQUIRED)
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cc)
list(FILTER library_sources EXCLUDE REGEX "/src/cli/[^/]*$")
add_library(nbayes STATIC ${library_sources})
add_library(nbayes::nbayes ALIAS nbayes)
# More inlining makes the JSON parser, and so loading a large model, a good deal faster.
set_source_files_properties(src/io/json_reader.cc PROPERTIES COMPILE_OPTIONS
  "$<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-O3;--param=max-inline-insns-single=400>")
target_compile_features(nbayes PUBLIC cxx_std_20)
target_include_directories(nbayes
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>
  PRIVATE src)
target_include_directories(nbayes SYSTEM PRIVATE ${FCCP_INCLUDE_DIR} ${HIGHWAY_INCLUDE_DIR} ${ROBIN_MAP_INCLUDE_DIR})
target_link_libraries(nbayes
  PUBLIC fmt::fmt
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> simdjson::simdjson TBB::tbb ZLIB::ZLIB
          nbayes::utf8proc nbayes::lbfgs)

# These files' loops are written to be vectorised, which GCC does in earnest only at -O3.
set_source_files_properties(
  src/stats/float_math.cc src/model/coding.cc src/model/tables.cc src/model/tables_term.cc
  src/model/weighted_term.cc src/learn/contests.cc src/learn/fit_tables.cc src/learn/folds.cc
  PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.cc)
add_executable(nbayes_cli ${cli_sources})
set_target_properties(nbayes_cli PROPERTIES OUTPUT_NAME nbayes)
target_compile_definitions(nbayes_cli PRIVATE NBAYES_VERSION="${PROJECT_VERSION}")
target_link_libraries(nbayes_cli PRIVATE nbayes CLI11::CLI11)

include(cmake/install.cmake)
include(cmake/package.cmake)

if(NBAYES_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(NBAYES_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
