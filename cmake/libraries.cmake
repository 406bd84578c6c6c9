# The libraries that nbayes::nbayes links. The build and the installed CMake package both read this file.
find_package(fmt REQUIRED)
find_package(simdjson REQUIRED)
find_package(TBB REQUIRED)
find_package(ZLIB REQUIRED)

# These two come with no CMake package.
foreach(name utf8proc lbfgs)
  if(NOT TARGET nbayes::${name})
    find_library(NBAYES_${name}_LIBRARY ${name} REQUIRED)
    add_library(nbayes::${name} UNKNOWN IMPORTED)
    set_target_properties(nbayes::${name} PROPERTIES IMPORTED_LOCATION ${NBAYES_${name}_LIBRARY})
  endif()
endforeach()
