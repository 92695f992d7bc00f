# Runs flatc, then moves the functions that pack, unpack, copy and verify out of its headers into
# one source file. Left inline, they are instantiated and compiled again in every unit. It also drops
# the enums, since scripts/generate writes them to a header that needs no FlatBuffers.
#
# Takes FLATC, SCHEMA_FOLDER, HEADER_FOLDER and SOURCE.

cmake_minimum_required(VERSION 3.22)
file(GLOB schemas ${SCHEMA_FOLDER}/*.fbs)
execute_process(
  COMMAND ${FLATC} --cpp --scoped-enums --gen-object-api --gen-name-strings --cpp-std c++17
          --warnings-as-errors -o ${HEADER_FOLDER} ${schemas} COMMAND_ERROR_IS_FATAL ANY)

set(includes "")
set(definitions "")
foreach(schema ${schemas})
  get_filename_component(name ${schema} NAME_WE)
  set(header ${HEADER_FOLDER}/${name}_generated.h)
  string(APPEND includes "#include <reprise/protocol/${name}_generated.h>\n")
  file(READ ${header} text)

  # A union's enum, which starts with NONE, stays: a new command must not rebuild those layers.
  string(REPLACE ";" "<semicolon>" listable "${text}")
  string(REGEX MATCHALL "(\n///[^\n]*)*\nenum class [^}]*}<semicolon>" found "${listable}")
  list(FILTER found EXCLUDE REGEX " NONE = 0,")
  foreach(enum ${found})
    string(REPLACE "<semicolon>" ";" enum "${enum}")
    string(REPLACE "${enum}" "" text "${text}")
  endforeach()
  string(REPLACE "\nnamespace reprise {"
                 "\n#include \"reprise/protocol/enums_generated.h\"\n\nnamespace reprise {" text
                 "${text}")
  file(WRITE ${header} "${text}")

  # They stand together after the last table, and before the functions of a root type. A header
  # that is laid out otherwise stays as it is.
  string(REGEX MATCH "\ninline [^\n(]*::(UnPack|[A-Za-z0-9]+T)\\(const " first "${text}")
  if(first STREQUAL "")
    continue()
  endif()
  string(FIND "${text}" "${first}" begin)
  string(SUBSTRING "${text}" 0 ${begin} head)
  string(SUBSTRING "${text}" ${begin} -1 rest)
  string(REGEX MATCH "\ninline const [^\n(]*\\*Get|\n}  // namespace" after "${rest}")
  string(FIND "${rest}" "${after}" end)
  string(SUBSTRING "${rest}" 0 ${end} moved)
  string(SUBSTRING "${rest}" ${end} -1 tail)
  if(moved MATCHES "\n(template|struct)")
    continue()
  endif()
  string(REPLACE "\ninline " "\n" moved "${moved}")
  string(APPEND definitions "${moved}")

  # As templates, these cost only the units that call them.
  string(REGEX REPLACE "([^>])\n(  bool Verify\\(|inline [^\n(]*Direct\\()"
                       "\\1\ntemplate <class = void>\n\\2" head "${head}")
  file(WRITE ${header} "${head}${tail}")
endforeach()

file(WRITE ${SOURCE} "${includes}\nnamespace reprise::protocol {\n${definitions}\n}\n")
