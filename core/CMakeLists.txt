# Under a sanitizer the tests spend their time here. Elsewhere optimising costs more than it saves.
if(REPRISE_SANITIZE)
  add_compile_options(-O1)
endif()

set(public_headers $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)

# The core's internal headers. Code that does not link this is the same in either precision, so
# ccache compiles it once for both.
add_library(reprise_math INTERFACE)
target_include_directories(reprise_math INTERFACE . include)
target_compile_definitions(reprise_math INTERFACE
                           REPRISE_REAL=$<IF:$<BOOL:${REPRISE_DOUBLE_PRECISION}>,double,float>)

# One library for each layer, lowest first, so that each can be built and tested alone. Their
# headers are internal: users of reprise::core see only include/.
function(reprise_core_layer layer)
  file(GLOB sources CONFIGURE_DEPENDS ${layer}/*.cpp ${layer}/contacts/*.cpp)
  add_library(reprise_${layer} STATIC ${sources})
  target_include_directories(reprise_${layer} PUBLIC ${public_headers})
  target_link_libraries(reprise_${layer} PUBLIC reprise::schema $<BUILD_INTERFACE:reprise_math> ${ARGN})
endfunction()

reprise_core_layer(geometry)
reprise_core_layer(collision reprise_geometry)
reprise_core_layer(dynamics reprise_collision Threads::Threads)

# The solver's kernels, once for each instruction set. Plain -mavx2 is deliberate: with
# -march=x86-64-v3, g++ fuses a multiply and an add in spite of -ffp-contract=off.
function(reprise_kernels isa)
  add_library(reprise_kernels_${isa} OBJECT dynamics/kernels/stages.cpp)
  target_link_libraries(reprise_kernels_${isa} PRIVATE reprise::schema reprise_math)
  target_compile_definitions(reprise_kernels_${isa} PRIVATE REPRISE_ISA=${isa})
  target_compile_options(reprise_kernels_${isa} PRIVATE ${ARGN})
  target_sources(reprise_dynamics PRIVATE $<TARGET_OBJECTS:reprise_kernels_${isa}>)
endfunction()

# These checks force every temporary into memory, which makes the kernels many times slower to
# compile and to run. The baseline kernels keep them, over the same source. The code that flatc
# writes does without them too.
if(REPRISE_SANITIZE MATCHES "address")
  set(fewer_checks -fno-sanitize-address-use-after-scope
                   -fno-sanitize=null,alignment,object-size,pointer-overflow,vptr)
  target_compile_options(reprise_schema PRIVATE ${fewer_checks})
endif()

reprise_kernels(baseline)
reprise_kernels(scalar -DREPRISE_ONE_LANE ${fewer_checks})
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  reprise_kernels(avx2 -mavx2 ${fewer_checks})
  # Unoptimised, they would offer AVX2 copies of the library's inline functions to all other code.
  if(NOT REPRISE_SANITIZE)
    target_compile_options(reprise_kernels_avx2 PRIVATE $<$<NOT:$<CONFIG:Release>>:-O2>)
  endif()
  target_compile_definitions(reprise_dynamics PRIVATE REPRISE_HAS_AVX2_KERNELS)
endif()

# Sixteen lanes, in the builds that are made for speed. AVX-512F has fused instructions of its own,
# which g++'s vectoriser uses whatever it is told, and the kernels have no need of that.
if(TARGET reprise_kernels_avx2 AND NOT REPRISE_DOUBLE_PRECISION AND NOT WIN32)
  if(REPRISE_AVX512 STREQUAL "EMULATED")
    # g++ would take many minutes to optimise vectors that are wider than the registers.
    reprise_kernels(avx512 -DREPRISE_512_BIT_LANES -mavx2 -O0)
    target_compile_definitions(reprise_dynamics PRIVATE REPRISE_EMULATES_AVX512)
  elseif(REPRISE_AVX512 AND CMAKE_BUILD_TYPE MATCHES "^Rel" AND NOT REPRISE_SANITIZE
         AND NOT REPRISE_WORLD_OPTIMISATION)
    reprise_kernels(avx512 -DREPRISE_512_BIT_LANES -mavx512f -mavx512dq -fno-tree-vectorize)
    target_compile_definitions(reprise_dynamics PRIVATE REPRISE_HAS_AVX512_KERNELS)
  endif()
endif()

# The hot part of the narrow phase once more, for AVX2. See collision/contact_isa.hpp.
if(TARGET reprise_kernels_avx2)
  file(GLOB sources CONFIGURE_DEPENDS collision/contacts/*.cpp dynamics/contacts/*.cpp)
  add_library(reprise_contacts_avx2 OBJECT ${sources})
  set_target_properties(reprise_contacts_avx2 PROPERTIES UNITY_BUILD ON)
  target_link_libraries(reprise_contacts_avx2 PRIVATE reprise::schema reprise_math)
  target_compile_definitions(reprise_contacts_avx2 PRIVATE REPRISE_CONTACT_ISA=avx2_contacts)
  target_compile_options(reprise_contacts_avx2 PRIVATE -mavx2 ${fewer_checks}
                                                       $<$<NOT:$<CONFIG:Release>>:-O2>)
  target_sources(reprise_dynamics PRIVATE $<TARGET_OBJECTS:reprise_contacts_avx2>)
endif()

add_library(reprise_core STATIC)
add_library(reprise::core ALIAS reprise_core)
target_include_directories(reprise_core PUBLIC ${public_headers})
target_link_libraries(reprise_core PUBLIC reprise::schema PRIVATE reprise_dynamics reprise_xxhash)

# Adds to reprise::core the sources of some FOLDERS. They are compiled as one unit, so that calls
# between them can be inlined, with the given FLAGS.
function(reprise_core_part name)
  cmake_parse_arguments(PARSE_ARGV 1 its "" "" "FOLDERS;FLAGS")
  list(TRANSFORM its_FOLDERS APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${its_FOLDERS})
  add_library(reprise_${name} OBJECT ${sources})
  set_target_properties(reprise_${name} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(reprise_${name} PRIVATE reprise_dynamics reprise_xxhash)
  target_compile_options(reprise_${name} PRIVATE ${its_FLAGS})
  target_compile_definitions(reprise_${name} PRIVATE
                             $<$<TARGET_EXISTS:reprise_hash_avx2>:REPRISE_HAS_AVX2_HASH>)
  target_sources(reprise_core PRIVATE $<TARGET_OBJECTS:reprise_${name}>)
endfunction()

set(step world/state world/operations world/stages world/history)
set(interface world/commands world/queries world/typed world/snapshots world/facade)
if(REPRISE_WORLD_OPTIMISATION)
  # With one flag for all, one unit compiles a third sooner than four.
  reprise_core_part(c_api FOLDERS figure ${step} ${interface} rollback c_api
                    FLAGS ${REPRISE_WORLD_OPTIMISATION})
else()
  # Only the step repays the time that full optimisation takes.
  reprise_core_part(figure FOLDERS figure FLAGS $<$<CONFIG:Release>:-O2>)
  reprise_core_part(world_step FOLDERS ${step})
  reprise_core_part(world_interface FOLDERS ${interface} FLAGS $<$<CONFIG:Release>:-O2>)
  reprise_core_part(c_api FOLDERS rollback c_api
                    FLAGS $<$<CONFIG:Release>:-O1> ${REPRISE_TOOL_OPTIMISATION})
endif()

# The hash on AVX2, which is optimised for the same reason as the kernels.
if(TARGET reprise_kernels_avx2)
  add_library(reprise_hash_avx2 OBJECT world/state/avx2/fnv_blocks.cpp)
  target_link_libraries(reprise_hash_avx2 PRIVATE reprise_math)
  target_compile_options(reprise_hash_avx2 PRIVATE -mavx2 -O2)
  target_sources(reprise_core PRIVATE $<TARGET_OBJECTS:reprise_hash_avx2>)
endif()

# libreprise: the C interface as a shared library, which exports nothing else.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING)
  add_library(reprise_c SHARED $<TARGET_OBJECTS:reprise_c_api>)
  add_library(reprise::c ALIAS reprise_c)
  set_target_properties(reprise_c PROPERTIES OUTPUT_NAME reprise SOVERSION 1 LINKER_LANGUAGE CXX
                                             LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  target_include_directories(reprise_c INTERFACE ${public_headers})
  target_link_libraries(reprise_c PRIVATE reprise::core)
  target_link_options(reprise_c PRIVATE
                      LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/c_api/exports.map)
endif()
