reprise_add_tests(clients clients reprise::client)
