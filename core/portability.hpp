// What compilers for processors and for GPUs spell differently.
#pragma once

#ifdef __CUDACC__
// Marks a function that also runs on a GPU but cannot be constexpr.
#define PITBOSS_HOST_DEVICE __host__ __device__
#else
#define PITBOSS_HOST_DEVICE
#endif

#define PITBOSS_INLINE PITBOSS_HOST_DEVICE inline __attribute__((always_inline))

// Unrolls the next loop, so that the arrays that it indexes can live in registers.
#if defined(__CUDA_ARCH__) || defined(__clang__)
#define PITBOSS_UNROLL _Pragma("unroll")
#elif defined(__CUDACC__)
#define PITBOSS_UNROLL
#else
#define PITBOSS_UNROLL _Pragma("GCC unroll 16")
#endif

#ifdef __CUDA_ARCH__
#define PITBOSS_KEEP_LOOP _Pragma("unroll 1")
#else
#define PITBOSS_KEEP_LOOP
#endif
