# Only the headers: the library is loaded at run time.
pkg_check_modules(egl REQUIRED egl)
target_include_directories(whorl_gpu SYSTEM PRIVATE ${egl_INCLUDE_DIRS})
