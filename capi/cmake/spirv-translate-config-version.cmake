# The interface only grows, so a release serves whoever asks for it or for an earlier one.
file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/../../../include/spirv_translate.h" definition
  REGEX "^#define SPIRV_TRANSLATE_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" PACKAGE_VERSION "${definition}")
if(NOT PACKAGE_VERSION VERSION_LESS PACKAGE_FIND_VERSION)
  set(PACKAGE_VERSION_COMPATIBLE TRUE)
endif()
if(PACKAGE_VERSION VERSION_EQUAL PACKAGE_FIND_VERSION)
  set(PACKAGE_VERSION_EXACT TRUE)
endif()
