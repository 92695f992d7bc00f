# In C, against the shared library alone.
enable_language(C)
add_executable(test_c_frame frame_test.c)
set_target_properties(test_c_frame PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(test_c_frame PRIVATE -Wpedantic)
target_link_libraries(test_c_frame PRIVATE reprise::c)
add_test(NAME frame.c_api COMMAND test_c_frame)
