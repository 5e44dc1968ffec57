// The steps, on vectors.
#if defined(PITBOSS_STEPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PITBOSS_STEPS_INL
#undef PITBOSS_STEPS_INL
#else
#define PITBOSS_STEPS_INL
#endif

#include "core/kernel/evaluator.hpp"
#include "core/kernel/vector/byte_table-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pitboss::HWY_NAMESPACE {

#include "core/kernel/steps/steps.hpp"

}  // namespace pitboss::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
