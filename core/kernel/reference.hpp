#pragma once

#include <memory>

#include "core/kernel/evaluator.hpp"

namespace pitboss {

// Plays one round at a time on the plain engine. Every other backend must agree with it.
std::unique_ptr<Evaluator> make_reference_evaluator(const Job& job);

}  // namespace pitboss
