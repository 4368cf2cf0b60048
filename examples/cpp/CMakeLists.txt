cmake_minimum_required(VERSION 3.20)
project(translate C CXX)
set(CMAKE_CXX_STANDARD 17)

find_package(LLVM REQUIRED CONFIG)
find_package(spirv-translate 0.1 REQUIRED)

add_executable(translate translate.cpp)
target_include_directories(translate SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(translate PRIVATE spirv-translate::llvm LLVM)
