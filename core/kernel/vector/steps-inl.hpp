// The steps, on vectors.

#include "core/kernel/evaluator.hpp"

HWY_BEFORE_NAMESPACE();
namespace pitboss::HWY_NAMESPACE {

#include "core/kernel/steps/steps.hpp"

}  // namespace pitboss::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
