// Has Highway build one target for each backend, and no others. Include it before Highway.
#pragma once

#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_WANT_AVX3_DL
#ifndef HWY_DISABLED_TARGETS
#ifdef __aarch64__
#define HWY_DISABLED_TARGETS (~(HWY_SCALAR | HWY_EMU128 | HWY_NEON))
#else
#define HWY_DISABLED_TARGETS \
  (~(HWY_SCALAR | HWY_EMU128 | HWY_SSSE3 | HWY_AVX2 | HWY_AVX3 | HWY_AVX3_DL))
#endif
#endif
