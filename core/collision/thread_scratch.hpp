#pragma once

#if defined(__MINGW32__)
#include <cxxabi.h>
#endif

namespace reprise {

/// This thread's own T, which lasts until the thread ends.
template <class T>
T& thread_scratch() {
#if defined(__MINGW32__)
  // MinGW may free a thread's variables before it runs their destructors, so T lives elsewhere.
  thread_local T* scratch = nullptr;
  if (scratch == nullptr) {
    scratch = new T();
    abi::__cxa_thread_atexit([](void* own) { delete static_cast<T*>(own); }, scratch, nullptr);
  }
  return *scratch;
#else
  thread_local T scratch;
  return scratch;
#endif
}

}  // namespace reprise
