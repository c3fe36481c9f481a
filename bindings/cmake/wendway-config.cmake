# find_package(wendway) gives wendway::wendway, the shared library, and wendway::static.

if(TARGET wendway::wendway)
  return()
endif()

get_filename_component(_wendway_root "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
add_library(wendway::wendway SHARED IMPORTED)
add_library(wendway::static STATIC IMPORTED)
set_target_properties(wendway::wendway wendway::static PROPERTIES
  INTERFACE_INCLUDE_DIRECTORIES "${_wendway_root}/include")
set_target_properties(wendway::static PROPERTIES IMPORTED_LOCATION "${_wendway_root}/lib/libwendway.a")

if(WIN32)
  set_target_properties(wendway::wendway PROPERTIES
    IMPORTED_LOCATION "${_wendway_root}/lib/wendway.dll"
    IMPORTED_IMPLIB "${_wendway_root}/lib/libwendway.dll.a")
  set_target_properties(wendway::static PROPERTIES INTERFACE_LINK_LIBRARIES "ntdll;userenv;ws2_32")
elseif(APPLE)
  set_target_properties(wendway::wendway PROPERTIES
    IMPORTED_LOCATION "${_wendway_root}/lib/libwendway.dylib"
    IMPORTED_SONAME "@rpath/libwendway.dylib")
else()
  set_target_properties(wendway::wendway PROPERTIES
    IMPORTED_LOCATION "${_wendway_root}/lib/libwendway.so"
    IMPORTED_SONAME "libwendway.so")
  if(ANDROID)
    set_target_properties(wendway::static PROPERTIES INTERFACE_LINK_LIBRARIES "m;dl")
  else()
    set_target_properties(wendway::static PROPERTIES INTERFACE_LINK_LIBRARIES "m;pthread;dl")
  endif()
endif()
unset(_wendway_root)
