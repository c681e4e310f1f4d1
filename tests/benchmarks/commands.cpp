#include "benchmarks/benchmark.hpp"
namespace tutti::testing { void benchmark_commands() {} }
