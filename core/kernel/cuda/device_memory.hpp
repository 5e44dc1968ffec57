// Checked CUDA calls, and arrays on the device.
#pragma once

#include <cuda_runtime.h>

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/kernel/cuda/cuda.hpp"

namespace pitboss::cuda {

inline std::string explain(cudaError_t error) {
  switch (error) {
    case cudaErrorNoDevice: return "no GPU was found (check nvidia-smi and CUDA_VISIBLE_DEVICES)";
    case cudaErrorInsufficientDriver:
    case cudaErrorUnsupportedPtxVersion:
      return "the NVIDIA driver is missing, or too old for CUDA " +
             std::to_string(CUDART_VERSION / 1000) + " (install a newer one)";
    case cudaErrorNoKernelImageForDevice:
      return "this build has no code for the GPU (set CMAKE_CUDA_ARCHITECTURES)";
    case cudaErrorMemoryAllocation: return "the GPU is out of memory (close other programs on it)";
    default: return std::string("CUDA reports: ") + cudaGetErrorString(error);
  }
}

inline void check(cudaError_t error) {
  if (error == cudaSuccess) return;
  throw GpuError(explain(error) + "; any other backend gives the same results");
}

// Starts as all zero bytes. An empty one has no address.
template <class T>
class DeviceArray {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  explicit DeviceArray(std::size_t size) : size_(size) {
    if (size == 0) return;
    void* memory = nullptr;
    check(cudaMalloc(&memory, bytes()));
    data_.reset(static_cast<T*>(memory));
    check(cudaMemset(data(), 0, bytes()));
  }
  explicit DeviceArray(std::span<const T> values) : DeviceArray(values.size()) {
    check(cudaMemcpy(data(), values.data(), bytes(), cudaMemcpyHostToDevice));
  }

  T* data() const { return data_.get(); }

  // Copies the values back, and zeroes them on the device.
  std::vector<T> take() {
    std::vector<T> values(size_);
    if (size_ == 0) return values;
    check(cudaMemcpy(values.data(), data(), bytes(), cudaMemcpyDeviceToHost));
    check(cudaMemset(data(), 0, bytes()));
    return values;
  }

 private:
  struct Free {
    // Freeing fails only after some other call has, and that one is reported.
    void operator()(T* memory) const { cudaFree(memory); }
  };

  std::size_t bytes() const { return size_ * sizeof(T); }

  std::size_t size_;
  std::unique_ptr<T, Free> data_;
};

}  // namespace pitboss::cuda
