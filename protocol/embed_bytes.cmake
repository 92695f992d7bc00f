# Writes the bytes of the file INPUT to OUTPUT as a C++ initialiser list. Run with `cmake -P`.

file(READ ${INPUT} hex HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
file(WRITE ${OUTPUT} "${bytes}\n")
