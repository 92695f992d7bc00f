if(TARGET reprise_tinygltf)
  reprise_add_python_tests(import)
endif()
