texkiln_add_tests(core
  SOURCES diagnostics_test.cpp expressions_test.cpp maths_test.cpp nodes_test.cpp
          noise_formula_test.cpp noise_quality_test.cpp same_bits_test.cpp techniques_test.cpp
  LIBRARIES texkiln_test_evaluate)
