#pragma once

// Whether this program, and so the library, was built with a sanitizer that takes over malloc.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define DISCERN_SANITIZED 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define DISCERN_SANITIZED 1
#endif
#endif
#ifndef DISCERN_SANITIZED
#define DISCERN_SANITIZED 0
#endif
