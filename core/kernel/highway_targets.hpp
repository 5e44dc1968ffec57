// Has Highway build one target for each backend, and no others. Include it before Highway.
#pragma once

#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_WANT_AVX3_DL
// The portable backend needs whole vectors. Highway would give g++ 12.2 one lane, for fear of a
// fault in its vectoriser; the tests compare this backend with the plain engine like any other.
#define HWY_BROKEN_EMU128 0
#define HWY_DISABLED_TARGETS (~(HWY_EMU128 | HWY_NEON | HWY_AVX2 | HWY_AVX3 | HWY_AVX3_DL))
