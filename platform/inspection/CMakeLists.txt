# Finds what in a library of rules would differ between machines, and loads a private copy of it.
# Only the programs link it, so the installed libraries need no disassembler.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(reprise_inspection STATIC ${sources})
target_link_libraries(reprise_inspection PUBLIC reprise_platform PRIVATE fmt::fmt)
if(reprise_capstone_FOUND)
  target_link_libraries(reprise_inspection PRIVATE PkgConfig::reprise_capstone)
  target_compile_definitions(reprise_inspection PRIVATE REPRISE_HAS_CAPSTONE)
endif()
