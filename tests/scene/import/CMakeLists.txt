# These start no thread.
if(TARGET reprise_tinygltf AND NOT REPRISE_SANITIZE STREQUAL "thread")
  reprise_add_python_tests(import)
endif()
