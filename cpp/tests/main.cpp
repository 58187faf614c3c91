// The unit tests of the C++ core. `.ci/sanitize` shows how to build and run them.
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>
