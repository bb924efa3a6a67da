fivefold_add_tests(records_tests
  SOURCES formats_test.cpp library_test.cpp
  LIBRARIES fivefold_storage)

# docs/records.md says how to build and run the fuzzer.
add_library(fivefold_records_fuzz OBJECT fuzz.cpp)
target_link_libraries(fivefold_records_fuzz PUBLIC fivefold_records)
if(FIVEFOLD_SANITIZE MATCHES fuzzer-no-link)
  add_executable(fuzz_records)
  target_link_libraries(fuzz_records PRIVATE fivefold_records_fuzz)
  target_link_options(fuzz_records PRIVATE -fsanitize=fuzzer)
endif()
