#pragma once

#include <memory>

#include "core/kernel/evaluator.hpp"

namespace pitboss {

// Runs a GPU's threads on the processor, one after another.
std::unique_ptr<Evaluator> make_portable_evaluator(const Job& job);

}  // namespace pitboss
