reprise_add_tests(kit core/kit reprise::rules reprise_math ONE_THREAD)
# These compile with the system's compilers, so a sanitizer or another precision adds nothing.
if(NOT REPRISE_SANITIZE AND NOT REPRISE_DOUBLE_PRECISION)
  reprise_add_python_tests(kit)
endif()
