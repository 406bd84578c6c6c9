find_package(GTest REQUIRED)
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cc support/*.cc)
add_executable(nbayes_tests ${test_sources})
# The tests spend their time in the library, so optimising them only slows the build.
target_compile_options(nbayes_tests PRIVATE -O0)
target_include_directories(nbayes_tests PRIVATE .)
target_compile_definitions(nbayes_tests PRIVATE
  NBAYES_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  NBAYES_BINARY="${PROJECT_BINARY_DIR}/nbayes")
target_link_libraries(nbayes_tests PRIVATE
  nbayes nlohmann_json::nlohmann_json GTest::gmock GTest::gtest_main ${RAPIDCHECK_LIBRARY})
add_dependencies(nbayes_tests nbayes_cli)

include(GoogleTest)
gtest_discover_tests(nbayes_tests DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1" TIMEOUT 300)
