reprise_add_python_tests(sockets REPRISE_FLATC=${FLATC} REPRISE_TLS=$<BOOL:${REPRISE_TLS}>)
