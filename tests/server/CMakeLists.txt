reprise_add_tests(server server/* reprise_hosting reprise::client)
add_dependencies(test_server reprise_cli reprise-server example-minimal example-tumble
                 ball-game-rules)
