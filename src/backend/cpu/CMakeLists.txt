file(GLOB_RECURSE compiler_sources CONFIGURE_DEPENDS *.h *.cpp ../../ir/*.h ../../ir/*.cpp)
set(identity_header ${CMAKE_CURRENT_BINARY_DIR}/compiler_identity.h)
add_custom_command(
  OUTPUT ${identity_header}
  COMMAND ${CMAKE_COMMAND} "-DSOURCES=${compiler_sources}" -DOUTPUT=${identity_header}
          -P ${PROJECT_SOURCE_DIR}/cmake/compiler_identity.cmake
  DEPENDS ${compiler_sources}
  COMMENT "Hashing the compiler's sources"
  VERBATIM)
add_custom_target(compiler_identity DEPENDS ${identity_header})
add_dependencies(whorl_cpu compiler_identity)
set_source_files_properties(code_cache.cpp TARGET_DIRECTORY whorl_cpu
                            PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})

function(is_usable_llvm is_valid config)
  execute_process(COMMAND ${config} --version --includedir OUTPUT_VARIABLE answer ERROR_QUIET)
  string(REGEX MATCH "^([0-9]+)[^\n]*\n([^\n]+)" answer "${answer}")
  if(NOT CMAKE_MATCH_1 GREATER_EQUAL 22 OR NOT EXISTS "${CMAKE_MATCH_2}/llvm/IR/Module.h")
    set(${is_valid} FALSE PARENT_SCOPE)
  endif()
endfunction()
# The first folder that has one wins, so that conda's compiler gets conda's LLVM.
find_program(LLVM_CONFIG NAMES llvm-config-22 llvm-config NAMES_PER_DIR VALIDATOR is_usable_llvm REQUIRED)

# LLVM is linked statically: its shared library takes longer to load than most shaders to compile.
function(ask_llvm result)
  execute_process(COMMAND ${LLVM_CONFIG} ${ARGN} OUTPUT_VARIABLE answer COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(answer UNIX_COMMAND "${answer}")
  set(${result} ${answer} PARENT_SCOPE)
endfunction()
ask_llvm(llvm_headers --includedir)
set(llvm_parts nativecodegen executionengine)
# Arch ships only the shared library, and Fedora has the archives in a package of their own.
execute_process(COMMAND ${LLVM_CONFIG} --link-static --libfiles ${llvm_parts}
                RESULT_VARIABLE has_no_archives OUTPUT_QUIET ERROR_QUIET)
if(has_no_archives)
  ask_llvm(llvm_libraries --link-shared --libfiles)
else()
  ask_llvm(llvm_libraries --link-static --libfiles ${llvm_parts})
endif()
target_include_directories(whorl_cpu SYSTEM PRIVATE ${llvm_headers})
target_link_libraries(whorl_cpu PRIVATE ${llvm_libraries} z zstd)
