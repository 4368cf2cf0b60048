# The targets of `find_package(spirv-translate)`:
#
#   spirv-translate::c       the C API, as a shared library
#   spirv-translate::static  the same, as a static one
#   spirv-translate::llvm    LLVMSPIRVLib.h, over the shared library; the client links its own LLVM
if(TARGET spirv-translate::c)
  return()
endif()
get_filename_component(_spirv_translate_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(_spirv_translate_include "${_spirv_translate_prefix}/include")
if(APPLE)
  set(_spirv_translate_shared libspirv_translate.0.dylib)
else()
  set(_spirv_translate_shared libspirv_translate.so.0)
endif()

add_library(spirv-translate::c SHARED IMPORTED)
set_target_properties(spirv-translate::c PROPERTIES
  IMPORTED_LOCATION "${_spirv_translate_prefix}/lib/${_spirv_translate_shared}"
  INTERFACE_INCLUDE_DIRECTORIES "${_spirv_translate_include}")

add_library(spirv-translate::static STATIC IMPORTED)
set_target_properties(spirv-translate::static PROPERTIES
  IMPORTED_LOCATION "${_spirv_translate_prefix}/lib/libspirv_translate.a"
  INTERFACE_INCLUDE_DIRECTORIES "${_spirv_translate_include}"
  INTERFACE_LINK_LIBRARIES "pthread;${CMAKE_DL_LIBS};m")

add_library(spirv-translate::llvm INTERFACE IMPORTED)
set_target_properties(spirv-translate::llvm PROPERTIES
  INTERFACE_INCLUDE_DIRECTORIES
    "${_spirv_translate_include}/spirv-translate-llvm;${_spirv_translate_include}/spirv-translate-llvm/LLVMSPIRVLib"
  INTERFACE_LINK_LIBRARIES spirv-translate::c)

unset(_spirv_translate_prefix)
unset(_spirv_translate_include)
unset(_spirv_translate_shared)
