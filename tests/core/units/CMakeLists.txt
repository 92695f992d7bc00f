reprise_add_tests(units core/units reprise::core reprise_dynamics)
