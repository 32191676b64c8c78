// The part of miniaudio that we use: its readers of WAV, AIFF and FLAC.
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct DiscernByteSource {
  void* user;
  size_t (*read)(void* user, void* into, size_t count);  // returns how many it read
  int (*seek)(void* user, int offset, int from_start);   // returns whether it could
};

struct DiscernSoundFormat {
  unsigned channels;
  unsigned rate;
  uint64_t frames;          // as the header promises; 0 if its writer did not know
  unsigned bits_per_frame;  // 0 then too, and for FLAC, where it varies
};

struct DiscernDecoder;

// Null if the bytes are none of these formats. The source must outlast the decoder.
struct DiscernDecoder* discern_decoding_open(struct DiscernByteSource* source,
                                             struct DiscernSoundFormat* format);
void discern_decoding_close(struct DiscernDecoder* decoder);
// Gives up to `frames` frames, with their channels interleaved, and returns how many.
size_t discern_decoding_read(struct DiscernDecoder* decoder, float* into, size_t frames);

#ifdef __cplusplus
}
#endif
