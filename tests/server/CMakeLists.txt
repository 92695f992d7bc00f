reprise_add_tests(server server/* reprise_hosting reprise_secrets reprise::client
                  RUNS reprise_cli reprise-server example-minimal example-tumble ball-game-rules
                       failing-rules)
