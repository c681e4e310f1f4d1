#pragma once

// The whole public interface. Each command has a header of its own, with its options and one
// function.
#include "tutti/assemble.hpp"
#include "tutti/belief.hpp"
#include "tutti/check.hpp"
#include "tutti/codependency.hpp"
#include "tutti/commands.hpp"
#include "tutti/convert.hpp"
#include "tutti/error.hpp"
#include "tutti/extend.hpp"
#include "tutti/mine.hpp"
#include "tutti/model_text.hpp"
#include "tutti/mpi_session.hpp"
#include "tutti/mutex.hpp"
#include "tutti/read.hpp"
#include "tutti/report.hpp"
#include "tutti/resources.hpp"
#include "tutti/run.hpp"
#include "tutti/screen.hpp"
#include "tutti/simulate.hpp"
#include "tutti/yield.hpp"
