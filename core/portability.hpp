#pragma once

// Marks a function that also runs on a GPU but cannot be constexpr.
#ifdef __CUDACC__
#define PITBOSS_HOST_DEVICE __host__ __device__
#else
#define PITBOSS_HOST_DEVICE
#endif
