cmake_minimum_required(VERSION 3.18...3.31)
project(mazeproof LANGUAGES CXX)

option(MAZEPROOF_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

include(CheckIPOSupported)
check_ipo_supported(RESULT can_inline_across_files)

# Each folder of cpp/ that has a bindings.cpp is one extension module, so a run loads only what it uses.
file(GLOB all_bindings CONFIGURE_DEPENDS cpp/*/bindings.cpp)
foreach(bindings IN LISTS all_bindings)
  get_filename_component(folder "${bindings}" DIRECTORY)
  get_filename_component(kernel "${folder}" NAME)
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  nanobind_add_module(${kernel} NOMINSIZE ${sources})
  target_include_directories(${kernel} PRIVATE cpp)
  target_link_libraries(${kernel} PRIVATE Threads::Threads)
  if(NOT MSVC)
    target_compile_options(${kernel} PRIVATE -Wall -Wextra)
  endif()
  if(MAZEPROOF_SANITIZE)
    target_compile_options(${kernel} PRIVATE
      -O1 -g1 -UNDEBUG -D_GLIBCXX_ASSERTIONS -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_link_options(${kernel} PRIVATE -fsanitize=address,undefined)
  elseif(can_inline_across_files)
    set_target_properties(${kernel} PROPERTIES INTERPROCEDURAL_OPTIMIZATION ON)
  endif()
  install(TARGETS ${kernel} LIBRARY DESTINATION mazeproof/_native)
endforeach()
