# find_package(wendway) gives wendway::static, and wendway::wendway: the shared library, where the platform has one.

if(TARGET wendway::wendway)
  return()
endif()

get_filename_component(_wendway_root "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
separate_arguments(_wendway_system UNIX_COMMAND "@SYSTEM_LIBRARIES@")
add_library(wendway::static STATIC IMPORTED)
set_target_properties(wendway::static PROPERTIES
  IMPORTED_LOCATION "${_wendway_root}/lib/libwendway.a"
  INTERFACE_LINK_LIBRARIES "${_wendway_system}")

if(EXISTS "${_wendway_root}/lib/wendway.dll")
  add_library(wendway::wendway SHARED IMPORTED)
  set_target_properties(wendway::wendway PROPERTIES
    IMPORTED_LOCATION "${_wendway_root}/lib/wendway.dll"
    IMPORTED_IMPLIB "${_wendway_root}/lib/libwendway.dll.a")
elseif(EXISTS "${_wendway_root}/lib/libwendway.dylib")
  add_library(wendway::wendway SHARED IMPORTED)
  set_target_properties(wendway::wendway PROPERTIES
    IMPORTED_LOCATION "${_wendway_root}/lib/libwendway.dylib"
    IMPORTED_SONAME "@rpath/libwendway.dylib")
elseif(EXISTS "${_wendway_root}/lib/libwendway.so")
  add_library(wendway::wendway SHARED IMPORTED)
  set_target_properties(wendway::wendway PROPERTIES
    IMPORTED_LOCATION "${_wendway_root}/lib/libwendway.so"
    IMPORTED_SONAME "libwendway.so")
else()
  add_library(wendway::wendway INTERFACE IMPORTED)
  set_target_properties(wendway::wendway PROPERTIES INTERFACE_LINK_LIBRARIES wendway::static)
endif()
set_target_properties(wendway::wendway wendway::static PROPERTIES
  INTERFACE_INCLUDE_DIRECTORIES "${_wendway_root}/include")
unset(_wendway_root)
unset(_wendway_system)
