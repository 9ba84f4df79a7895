find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets GLOBAL)

# All but `main`, so that the tests and the benchmark drive the same window. `model` has no widgets.
file(GLOB sources CONFIGURE_DEPENDS model/*.cpp ui/*.cpp)
add_library(whorl_studio STATIC ${sources})
whorl_unite(whorl_studio)
target_include_directories(whorl_studio PUBLIC .)
target_link_libraries(whorl_studio PUBLIC whorl_options whorl::whorl Qt6::Widgets)
target_compile_definitions(whorl_studio PUBLIC QT_NO_KEYWORDS)
# Its time goes on the library and on Qt, so optimising it more only slows the build.
target_compile_options(whorl_studio PRIVATE -Og)

# The manual and the tutorials are built in. The pictures are slow to compile and seldom change, so
# they are a resource of their own.
file(GLOB_RECURSE pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md
     ${PROJECT_SOURCE_DIR}/examples/*)
file(GLOB pictures CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/pictures/*)
list(APPEND pages ${PROJECT_SOURCE_DIR}/README.md)
foreach(files IN ITEMS pages pictures)
  qt_add_resources(whorl_studio manual_${files} PREFIX /manual BASE ${PROJECT_SOURCE_DIR}
                   FILES ${${files}})
endforeach()

add_executable(whorl-studio main.cpp)
target_link_libraries(whorl-studio PRIVATE whorl_studio)

install(TARGETS whorl-studio COMPONENT studio)
install(FILES whorl-studio.desktop DESTINATION share/applications COMPONENT studio)
install(FILES whorl-studio.svg DESTINATION share/icons/hicolor/scalable/apps COMPONENT studio)
